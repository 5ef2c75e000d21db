/** Keeping only the support vectors, and saying what that changed. */
import { edit } from "../../document/commands.js";
import { keeping } from "../../document/edits.js";
import { pointCount } from "../../engine/packing.js";
import type { FitReport } from "../../engine/report.js";
import { listed, number, plural, thresholdName } from "../../text/format.js";
import type { Context } from "../feature.js";
import { optimalFit } from "../parts.js";

export interface Thinning {
  /** The fit from before the scene was cut to its support vectors, until the new one is known. */
  unthinned: FitReport | null;
}

function thresholdMoves(before: FitReport, after: FitReport | null): string {
  if (after?.thresholds.length !== before.thresholds.length) {
    return "A class had no support vector and is gone, so the thresholds are not the same ones.";
  }
  const moves = before.thresholds.flatMap(({ value }, index) => {
    const now = after.thresholds[index].value;
    const hasMoved = Math.abs(now - value) > 1e-6 * Math.max(1, Math.abs(value));
    return hasMoved ? [`${thresholdName(index)} moved from ${number(value)} to ${number(now)}`] : [];
  });
  if (moves.length === 0) return "w and the thresholds are just as before.";
  return `w is as before, but ${listed(moves)}: with no margin support vector, a threshold is only the midpoint of an interval.`;
}

export function keepSupportVectors(context: Context<Thinning>): void {
  const { scene, apply, set, tell, ask } = context;
  const [fit, kept] = [optimalFit(context), new Set(ask((session) => session.supportVectors()))];
  if (!fit || kept.size === 0) return;
  if (kept.size === pointCount(scene)) return tell("Every point is a support vector already.");
  apply(edit(keeping((point) => kept.has(point))));
  set({ unthinned: fit });
}

export function tellThinning({ scene, report, state: { unthinned }, set, tell }: Context<Thinning>): void {
  if (!unthinned || !report) return;
  tell(`Kept ${plural(pointCount(scene), "support vector")}. ${thresholdMoves(unthinned, optimalFit({ report }))}`);
  set({ unthinned: null });
}
