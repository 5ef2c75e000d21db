/** The conditions with which a lesson asks about the features' facts. */
import type { Facts, Value } from "../features/feature.js";

export const COMPARISONS = ["<", "<=", "=", "!=", ">=", ">"] as const;

/** The last entry is a value, `"before"` for the same fact when the step began, or `{fact}` for another fact. */
export type Condition = [fact: string, comparison: (typeof COMPARISONS)[number], target: Value | { fact: string }];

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
