/** What a session is asked for, and the numbers that it gives back. `src/lab/` is the other side. */
import type { Objective, Status } from "../api/types.js";

export type Role = "none" | "margin" | "bound";
export type Verdict = "certified" | "uncertain" | "correct" | "error";
export type Place = "inside" | "on" | "outside";
export type SweptParameter = "C" | "gamma";

/** Parallel lines placed by hand. Lengths are in the frame's units. */
export interface Guess {
  pivot: [number, number];
  /** The direction of rising scores, in radians. */
  angle: number;
  width: number;
  /** Each line's signed distance from the pivot. */
  offsets: number[];
}

export interface Request {
  leaveOneOut: boolean;
  twoStage: boolean;
  repair: boolean;
  pair: number | null;
  selected: number | null;
  trace: number | null;
  guess: Guess | null;
  reveal: boolean;
  growth: { slab: number; step: number } | null;
  compare: boolean;
  sweep: SweptParameter | null;
  sweepStopped: boolean;
}

export interface Unfinished {
  task: string;
  progress: number;
  lensIsReady: boolean;
}

export interface FitReport {
  status: Status;
  weights: [number, number] | null;
  squaredNorm: number;
  /** `null` when w = 0. */
  marginWidth: number | null;
  thresholds: { value: number; low: number; high: number }[];
  /** For each threshold, whether a whole interval is optimal. */
  intervals: boolean[];
  marginVectors: number;
  boundVectors: number;
  errors: number;
  meanAbsoluteError: number;
  totalSlack: number;
  multiplierSum: number;
  objective: Objective;
  crossed: boolean;
  neverPredicted: number[];
  proof: number[];
}

/** The bounds are `null` unless the formulation is fixed-margin. */
export interface Totals {
  exact: number;
  uncertified: number | null;
  spanBound: number | null;
  xiAlphaBound: number | null;
}

export interface LeaveOneOutReport {
  status: Status;
  totals: Totals;
  /** Real errors that the bound does not count. */
  missedBySpan: number[];
  missedByXiAlpha: number[];
  /** Thresholds with no margin support vector, or with them in one class only; points with two multipliers. */
  broken: { crossed: boolean; unanchored: number[]; oneSided: number[]; doubled: number };
  /** How many refits break an assumption. */
  breakingRefits: number;
}

export interface SlabReport extends Record<Place, number> {
  class: number;
  against: number;
  parameters: { C: number; Cn: number; epsilon: number };
  rho: number;
  meanSlack: number;
  /** ε · m · Cn */
  looseness: number;
  sampled: boolean;
}

export interface TwoStageReport {
  slabs: SlabReport[];
  corePoints: number;
  used: number;
  repairs: number;
  fit: FitReport;
  /** The share of points that it predicts as the full fit does. */
  agreement: number | null;
}

export interface Unknown {
  /** `null` for the link between this threshold and the next. */
  point: number | null;
  threshold: number;
  before: number;
  after: number;
}

export interface TraceStep {
  entered: Unknown | null;
  violation: number;
  left: Unknown | null;
  objective: Objective;
}

export interface Contender {
  method: "full" | "two-stage" | "random" | "repaired";
  used: number;
  supportVectors: number;
  error: number;
  testError: number | null;
  milliseconds: number;
}

export interface RowReport {
  threshold: number;
  side: -1 | 1;
  multiplier: number;
  /** side · (g - b) */
  margin: number;
  slack: number;
  role: Role;
}

/** Both published inequalities for one row with a non-zero multiplier. */
export interface BoundsReport {
  threshold: number;
  diameter: number;
  spanSquared: number | null;
  /** β² S², against min(C, 1/D²). */
  spanTerm: number | null;
  spanLimit: number;
  countsForSpan: boolean;
  /** y β (K + R² - 2L), against the row's margin. */
  xiAlphaTerm: number;
  countsForXiAlpha: boolean;
}

export interface PointReport {
  index: number;
  class: number;
  fit: { score: number; predicted: number; role: Role; beta: number; slack: number; rows: RowReport[] } | null;
  leftOut: {
    verdict: Verdict;
    predicted: number;
    margin: import("../api/types.js").Margin | null;
    rows: BoundsReport[];
  } | null;
  /** `place` is `null` unless it is a core point of that slab. */
  slabs: { against: number; value: number; rho: number; slack: number; place: Place | null }[];
}

/** What is not wanted, or not finished, is `null`. */
export interface Report {
  classSizes: number[];
  coincidences: { repeats: number; conflict: [number, number] | null };
  /** The messages of methods that are over their limit. */
  refusals: string[];
  fit: FitReport | null;
  pinned: FitReport | null;
  /** The guess, or the solver's step, that is drawn in place of the fit. */
  standIn: FitReport | null;
  leaveOneOut: LeaveOneOutReport | null;
  twoStage: TwoStageReport | null;
  /** The slab so far, every solve of its whole growth, and the point that is furthest now. */
  growth: { slab: SlabReport; steps: { radius: number; furthest: number }[]; next: number } | null;
  trace: { status: Status; steps: TraceStep[] } | null;
  comparison: Contender[] | null;
  sweep: { value: number; totals: Totals | null }[] | null;
  point: PointReport | null;
}

export interface Paging {
  key: "point" | "class" | "score" | "multiplier" | "slack" | "case";
  descending: boolean;
  /** `null` follows the selected point. */
  page: number | null;
  size: number;
}

export interface Listing {
  page: number;
  rows: PointReport[];
}

export type { Preview } from "../../build/types.js";
