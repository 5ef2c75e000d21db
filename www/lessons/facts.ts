/** What a lesson can ask of the live model, and the conditions that it asks with. */
import { pointCount } from "../engine/packing.js";
import type { Report } from "../engine/report.js";
import type { Store } from "../state/store.js";

export type Value = number | string | boolean;

/** A fact that the model does not have just now is `null` or `undefined`, and no condition on it holds. */
export function factsOf({ scene, state }: Store, report: Report | null) {
  const fit = report?.fit?.status === "optimal" ? report.fit : undefined;
  const { leaveOneOut, twoStage, point, standIn, growth, trace, comparison } = report ?? {};
  const guess = state.activity === "guess" ? standIn : undefined;
  const testError = (method: string): number | null | undefined =>
    comparison?.find((one) => one.method === method)?.testError;
  const steps = (growth ?? trace)?.steps.length;
  return {
    status: report?.fit?.status,
    points: pointCount(scene),
    C: scene.C === "hard" ? Infinity : scene.C,
    kernel: scene.kernel.type,
    gamma: scene.kernel.type === "linear" ? undefined : scene.kernel.gamma,
    formulation: scene.formulation,
    marginWidth: fit && (fit.marginWidth ?? Infinity),
    w1: fit?.weights?.[0],
    w2: fit?.weights?.[1],
    objective: fit?.objective.primal,
    totalSlack: fit?.totalSlack,
    errors: fit?.errors,
    marginVectors: fit?.marginVectors,
    boundVectors: fit?.boundVectors,
    supportVectors: fit && fit.marginVectors + fit.boundVectors,
    crossed: fit?.crossed,
    neverPredicted: fit?.neverPredicted.length,
    intervals: fit?.intervals.filter(Boolean).length,
    guessRatio: guess && fit && guess.objective.primal / fit.objective.primal,
    guessSlack: guess?.totalSlack,
    guessWidth: guess?.marginWidth,
    selectedRole: point?.fit?.role,
    selectedSlack: point?.fit?.slack,
    selectedVerdict: point?.leftOut?.verdict,
    selectedIsMissed: point && leaveOneOut?.missedBySpan.includes(point.index),
    leftOutErrors: leaveOneOut?.totals.exact,
    uncertified: leaveOneOut?.totals.uncertified,
    spanBound: leaveOneOut?.totals.spanBound,
    xiAlphaBound: leaveOneOut?.totals.xiAlphaBound,
    spanMisses: leaveOneOut?.missedBySpan.length,
    unanchored: leaveOneOut?.broken.unanchored.length,
    corePoints: twoStage?.corePoints,
    pointsUsed: twoStage?.used,
    agreement: twoStage?.agreement,
    twoStageErrors: twoStage?.fit.errors,
    repair: state.repair,
    twoStageTestError: testError("two-stage"),
    randomTestError: testError("random"),
    stepsLeft: steps && Math.max(0, steps - 1 - state.step),
    meanSlack: growth?.slab.meanSlack,
    Cn: growth?.slab.parameters.Cn,
  };
}

export type Facts = ReturnType<typeof factsOf>;
export type Fact = keyof Facts;

export const COMPARISONS = ["<", "<=", "=", "!=", ">=", ">"] as const;

/** The last entry is a value, `"before"` for the same fact when the step began, or `{fact}` for another fact. */
export type Condition = [Fact, (typeof COMPARISONS)[number], Value | { fact: Fact }];

/** Numbers within this share of each other are equal. */
const TOLERANCE = 1e-6;

export function allHold(conditions: Condition[], now: Facts, before: Facts): boolean {
  return conditions.every(([fact, comparison, target]) => {
    const [left, right] = [
      now[fact],
      typeof target === "object" ? now[target.fact] : target === "before" ? before[fact] : target,
    ];
    if (left === null || left === undefined || right === null || right === undefined) return false;
    const areNumbers = typeof left === "number" && typeof right === "number";
    const isEqual =
      left === right ||
      (areNumbers && Math.abs(left - right) <= TOLERANCE * Math.max(1e-3, Math.min(Math.abs(left), Math.abs(right))));
    if (comparison === "!=") return !isEqual;
    return isEqual ? comparison.includes("=") : areNumbers && comparison.startsWith(left < right ? "<" : ">");
  });
}
