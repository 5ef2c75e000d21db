/** The parts of the page that an author can hide. */

/** Format 1 has no word for "all": it lists these. */
const FIRST_CONTROLS = [
  "examples",
  "lenses",
  "history",
  "lessons",
  "data",
  "share",
  "display",
  "tools",
  "classes",
  "zoom",
  "legend",
  "kernel",
  "formulation",
  "C",
  "slab",
  "results",
  "inspector",
  "try",
] as const;

/** A new control goes at the end of this list, never in the one above. */
export const CONTROLS = [...FIRST_CONTROLS, "weights"] as const;
export type Control = (typeof CONTROLS)[number];

/** In a written list, it keeps format 1's names from standing for all controls. */
export const ONLY = "only";

const hasEvery = (names: readonly string[], wanted: readonly string[]): boolean =>
  wanted.every((name) => names.includes(name));

/** The controls that a written list stands for. */
export function controlsMeant<T extends string = Control>(
  names: readonly string[],
  known: readonly T[] = CONTROLS as readonly string[] as readonly T[],
): readonly T[] {
  if (hasEvery(names, FIRST_CONTROLS) && !names.includes(ONLY)) return known;
  return names.filter((name): name is T => name !== ONLY);
}

/** The list to write, so that "all" stays all in a release with more controls. */
export function controlsWritten(controls: readonly string[], known: readonly string[] = CONTROLS): string[] {
  if (hasEvery(controls, known)) return [...FIRST_CONTROLS];
  return hasEvery(controls, FIRST_CONTROLS) ? [...controls, ONLY] : [...controls];
}

export const areAllControls = (controls: readonly string[]): boolean => hasEvery(controls, CONTROLS);
