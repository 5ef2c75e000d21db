import type { Formulation, Frame, Kernel, Objective, SkippedRow, SlabSettings, Status } from "../../build/types.js";

export type { Formulation, Frame, Kernel, Objective, SkippedRow, SlabSettings, Status };
export type { Fault, Recipe, Rule } from "../../build/types.js";

/** `[x, y, index into classes]` */
export type Point = [x: number, y: number, classIndex: number];

/** Everything that decides a result. */
export interface Scene {
  version: 1;
  /** From lowest to highest. A class may have no points. */
  classes: string[];
  points: Point[];
  kernel: Kernel;
  /** The cost of slack. */
  C: number | "hard";
  formulation?: Formulation;
  frame?: Frame;
  slab?: SlabSettings;
  /** The axes' names, for display only. */
  axes?: [string, string];
  /** For each class, what `C` is multiplied by for its points. */
  classWeights?: number[];
  /** Points that are drawn and judged, but never fitted. */
  test?: Point[];
}

/** A margin constraint whose multiplier is not zero. */
export interface Multiplier {
  point: number;
  /** An index into `thresholds`. */
  threshold: number;
  /** -1 if the point belongs below the threshold. */
  side: -1 | 1;
  value: number;
}

/** A fit. Unless its status is `"optimal"`, its lists are empty, but for `proof`. */
export interface Model {
  status: Status;
  /** `g(x)` of each point. */
  scores: number[];
  /** For each point, an index into `classes`. */
  predictions: number[];
  /** One between each two consecutive classes that have points. Never sorted. */
  thresholds: number[];
  /** For each threshold, the ends of the interval of equally good values. */
  intervals: [number, number][];
  /** For the linear kernel, `w` in scene coordinates. */
  weights: [number, number] | null;
  multipliers: Multiplier[];
  objective: Objective;
  /** If the status is `"inseparable"`, some points that are so by themselves. */
  proof: number[];
  /** If the status is `"unfinished"`, why. */
  cause: "too-few-digits" | "too-many-margin-vectors" | null;
}

/** A point's margin `side · (score - threshold)` at one threshold, with and without it in the fit. */
export interface Margin {
  threshold: number;
  /** -1 if the point belongs below the threshold. */
  side: -1 | 1;
  fitted: number;
  /** `fitted` less the point's reach: a lower bound on `leftOut`, or `null` if there is none. */
  atLeast: number | null;
  /** In the exact refit without the point. */
  leftOut: number;
}

/** One point, left out. */
export interface LeftOut {
  /** The class that the exact refit without this point predicts for it. */
  predicted: number;
  /** One for each threshold below its class, and for the one above. Empty for the only point of a class. */
  margins: Margin[];
  /** Whether every `atLeast` is above zero, which proves that the point is no error. */
  certifiedSafe: boolean;
  /** Empty unless the formulation is `"fixed-margin"`. */
  spans: { threshold: number; squared: number }[];
  /** Whether the published bounds count it. `null` unless the formulation is `"fixed-margin"` and costs are equal. */
  spanBound: boolean | null;
  xiAlphaBound: boolean | null;
}

export interface LeaveOneOut {
  status: Status;
  points: LeftOut[];
}

export interface Slab {
  class: number;
  against: number;
  /** Half the slab's width. If it is negative, the slab is empty. */
  rho: number;
  /** `f` at its own class's points, in scene order. */
  values: number[];
  /** Ascending indices into `points`. */
  coreSet: number[];
  /** Whether the other class's mean came from a seeded sample. */
  sampled: boolean;
}

export interface TwoStage {
  status: Status;
  slabs: Slab[];
  coreSet: number[];
  /** How many points the last fit saw: the core set's size, or more after a repair. */
  used: number;
  /** The stage-two fit, indexed by all the scene's points. */
  model: Model;
}

export type RivalMethod = "one-vs-rest" | "one-vs-one" | "free-thresholds" | "regression";

export interface RivalPredictions {
  /** `"optimal"` if all of the rival's fits are, and otherwise the status of the first that is not. */
  status: Status;
  /** For each point asked about, an index into `classes`. */
  predictions: number[];
}

/** The score and the class of each of some points. */
export interface Prediction {
  scores: number[];
  /** Indices into `classes`. */
  predictions: number[];
}

/** A fit rewritten over few points: a score is the sum of `coefficient · K(point, x)` over its basis. */
export interface SparseModel extends Prediction {
  /** That of the full fit which it was made from. A reduced model is itself no optimum. */
  status: Status;
  /** False if this is the full fit over its support vectors, as it always is for a linear kernel or a hard margin. */
  reduced: boolean;
  basis: { point: number; coefficient: number }[];
  thresholds: number[];
  /** For the linear kernel, `w` in scene coordinates. */
  weights: [number, number] | null;
}

/** A header name, or an index from 0. */
export type Column = string | number;

export interface TableOptions {
  /** Whether the first row holds names. Left out, it is found. */
  header?: boolean;
  /** The decimal mark, which settles `1,234` and `1.234`. Left out, it is found. */
  decimal?: "." | ",";
  x?: Column;
  y?: Column;
  /** Finds both coordinates of a wide table, in place of `x` and `y`. */
  axes?: "best-pair" | "principal-components";
  label?: Column;
  /** Applied in turn: the rows of each pair's first label count as its second. */
  merge?: [string | number, string | number][];
  /** The labels, from lowest to highest. */
  order?: (string | number)[];
  /** Cuts a numeric label column into this many ordered classes. */
  bins?: number;
  /** Whether the scene's frame standardises both axes. It does by default. */
  standardise?: boolean;
}

export interface TableReading {
  scene: Scene;
  skipped: SkippedRow[];
  /** Where the order of the classes comes from. After `"guess"`, check it. */
  orderBasis: "given" | "declared" | "numbers" | "scale" | "guess";
}
