/** The names that attributes, links and lessons use. */

export const LENSES = ["margins", "core-sets", "leave-one-out"] as const;
export type Lens = (typeof LENSES)[number];

export const LAYERS = [
  "regions",
  "thresholds",
  "margins",
  "intervals",
  "support-vectors",
  "slack",
  "ruler",
  "slabs",
  "core-points",
  "two-stage",
  "spans",
  "verdicts",
] as const;
export type Layer = (typeof LAYERS)[number];

/** A lens is a preset of layers. */
export const LENS_LAYERS: Record<Lens, readonly Layer[]> = {
  margins: ["regions", "thresholds", "margins", "intervals", "support-vectors", "slack", "ruler"],
  "core-sets": ["thresholds", "slabs", "core-points", "two-stage", "ruler"],
  "leave-one-out": ["regions", "thresholds", "spans", "verdicts", "ruler"],
};

export const CONTROLS = [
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
export type Control = (typeof CONTROLS)[number];

export const THEMES = ["auto", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

/** What can be open under the plot. */
export const ACTIVITIES = ["guess", "trace", "table", "formulas", "growth", "compare", "sweep"] as const;
export type Activity = (typeof ACTIVITIES)[number];

export type Tool = "point" | "brush" | "erase" | "pan";

/** The part of the scene on show: at least `extent`, in the frame's units, around `centre`. */
export interface View {
  centre: [number, number];
  extent: [number, number];
}
