import type { Example } from "../../build/types.js";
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
