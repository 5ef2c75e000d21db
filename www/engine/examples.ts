import type { Example, Recipe } from "../../build/types.js";
import { guarded } from "./instance.js";
import type { PackedScene } from "./packing.js";

export type { Example };

let examples: Example[] | undefined;

export function listExamples(): Example[] {
  return (examples ??= guarded((engine) => engine.listExamples() as Example[]));
}

export const exampleOf = (origin: { id: string } | null): Example | undefined =>
  listExamples().find(({ id }) => id === origin?.id);

export function exampleScene(id: unknown, recipe: unknown = {}): PackedScene {
  return guarded((engine) => engine.example(id, recipe) as PackedScene);
}

const settingsKey = ({ kernel, C, formulation, frame, slab, classWeights }: PackedScene): string =>
  JSON.stringify([kernel, C, formulation, frame, slab, classWeights]);

const ownSettings = new Map<string, string>();

/** An example's hint. It holds only of the example as it opens: the same points and the same settings. */
export function hintOf(scene: PackedScene, origin: ({ id: string } & Partial<Recipe>) | null): string | undefined {
  const example = exampleOf(origin);
  if (!example) return undefined;
  const { id, recipe, hint } = example;
  if (!ownSettings.has(id)) ownSettings.set(id, settingsKey(exampleScene(id, recipe ? { size: 0 } : {})));
  const hasOwnPoints = JSON.stringify({ id, ...recipe, ...origin }) === JSON.stringify({ id, ...recipe });
  return hasOwnPoints && settingsKey(scene) === ownSettings.get(id) ? hint : undefined;
}
