/** Where a scene's points come from. */
import type { Recipe } from "../api/types.js";
import { exampleScene } from "../engine/examples.js";
import type { PackedScene } from "../engine/packing.js";

/** The example that a scene's points still are. */
export interface Origin extends Partial<Recipe> {
  id: string;
  /** How many test points its generator draws with it. */
  test?: number;
}

/** A scene, and its origin while its points are untouched. */
export interface Sourced {
  readonly scene: PackedScene;
  readonly origin: Origin | null;
}

export function drawnFrom(origin: Origin): Sourced {
  const { id, ...recipe } = origin;
  return { scene: exampleScene(id, recipe), origin };
}

/** Enough to measure an error to about two points of percentage, and few enough to leave the plot readable. */
const TEST_POINTS = 300;

/** Fresh points from a seeded example's generator. */
export const testPointsOf = ({ id, ...recipe }: Origin): Float64Array | undefined =>
  exampleScene(id, { test: TEST_POINTS, ...recipe, size: 0 }).test;
