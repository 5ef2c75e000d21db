import type { Recipe } from "../api/types.js";
import { guarded } from "./instance.js";
import type { PackedScene } from "./packing.js";

export interface Example {
  id: string;
  title: string;
  hint: string;
  credit: string | null;
  /** `null` for real data. */
  recipe: Recipe | null;
}

let examples: Example[] | undefined;

export function listExamples(): Example[] {
  return (examples ??= guarded((engine) => engine.listExamples() as Example[]));
}

export const exampleOf = (origin: { id: string } | null): Example | undefined =>
  listExamples().find(({ id }) => id === origin?.id);

export function exampleScene(id: unknown, recipe: unknown = {}): PackedScene {
  return guarded((engine) => engine.example(id, recipe) as PackedScene);
}
