import { html, nothing } from "lit";
import type { Status } from "../../api/types.js";
import type { Lab } from "../../element/lab.js";
import { pointCount } from "../../engine/packing.js";
import type { FitReport } from "../../engine/report.js";
import { count, digitsFor, number, score, thresholdName } from "../../state/format.js";
import { glyph } from "../glyphs.js";
import { type Content, PENDING, type Readout, card, explainButton, note, readouts } from "../widgets.js";

const STATUS_NAMES: Record<Status, string> = {
  optimal: "✓ optimal",
  "too-few-classes": "no fit",
  inseparable: "inseparable",
  unfinished: "unfinished",
};

/** A card's corner: how its solver ended, and the switch for explanations. */
export function statusOf({ store, runner }: Lab, status: Status | undefined): Content {
  const name = status ? STATUS_NAMES[status] : runner.unfinished ? "solving…" : "not solved";
  return html`<span class="status ${status === "optimal" ? "good" : ""}">${name}</span>${explainButton(store)}`;
}

/** Shows a value of a finished result, or a placeholder. */
export function valuesOf<T>({ runner }: Lab, result: T | null | undefined): (value: (result: T) => Content) => Content {
  return (value) => (result ? value(result) : runner.unfinished ? PENDING : "–");
}

export const widthOf = ({ marginWidth }: FitReport): string => number(marginWidth ?? Infinity);

function thresholdsOf({ thresholds, intervals }: FitReport): Readout[] {
  return thresholds.map(({ value, low, high }, index) => [
    thresholdName(index),
    score(value, 5),
    intervals[index]
      ? `Anything from ${score(low)} to ${score(high)} is as good: this is the midpoint.`
      : "Its support vectors leave it no room to move.",
  ]);
}

export function resultCard(lab: Lab): Content {
  const { store, report } = lab;
  const { explains } = store.state;
  const fit = report?.fit?.status === "optimal" ? report.fit : null;
  const of = valuesOf(lab, fit);
  const digits = digitsFor(explains);
  const { unit } = store.scene.frame;
  const isScaled = unit.some((length) => length !== 1);
  const weightsPer =
    (lengths: number[]) =>
    ({ weights, squaredNorm, marginWidth }: FitReport): string => {
      if (!weights) return `‖w‖ = ${number(marginWidth === null ? 0 : Math.sqrt(squaredNorm), digits)}`;
      const sizes = weights.map((weight, axis) => Math.abs(weight) * unit[axis]);
      const part = (weight: number, axis: number): string =>
        number(sizes[axis] < 1e-10 * Math.max(...sizes) ? 0 : weight * lengths[axis], digits);
      return `(${weights.map(part).join(", ")})`;
    };
  const rows: Readout[] = [
    [
      "Margin width 2/‖w‖",
      of(({ marginWidth }) => number(marginWidth ?? Infinity, digits)),
      `The distance across each margin${isScaled ? ", in standardised units" : ""}.`,
    ],
    [
      isScaled ? "w, standardised" : "w",
      of(weightsPer(unit)),
      "The direction in which scores rise. A curved kernel's w lives in feature space.",
    ],
    ...(isScaled && store.scene.kernel.type === "linear"
      ? [["w, raw units", of(weightsPer([1, 1])), "Times a point's x and y, this gives its score."] satisfies Readout]
      : []),
    ...(explains && fit
      ? thresholdsOf(fit)
      : [
          [
            "Thresholds",
            of(({ thresholds }) => thresholds.map(({ value }) => score(value)).join(", ")),
          ] satisfies Readout,
        ]),
    [
      html`${glyph("support-vectors")}On the margin`,
      of((fit) => count(fit.marginVectors)),
      "Support vectors with 0 < α < C. A thicker ring is a larger α.",
    ],
    [
      html`${glyph("bound")}Inside it (α = C)`,
      of((fit) => count(fit.boundVectors)),
      "Support vectors that push as hard as C allows.",
    ],
    [
      "Misplaced",
      of((fit) => `${count(fit.errors)} of ${count(pointCount(store.scene))}`),
      "Points that lie in another class's region.",
    ],
    [
      "Mean absolute error",
      of((fit) => number(fit.meanAbsoluteError, digits)),
      "By how many classes a prediction is off, on average.",
    ],
    [
      "Duality gap",
      of(({ objective }) => number(Math.abs(objective.primal - objective.dual), 1)),
      `Primal minus dual${fit ? `, both ${number(fit.objective.primal, 6)}` : ""}. Zero to rounding proves that nothing is better.`,
    ],
  ];
  const repeats = report?.coincidences.repeats ?? 0;
  return card("Result", statusOf(lab, report?.fit?.status), [
    readouts(rows, explains),
    repeats > 0 && store.scene.axes
      ? note(`${count(repeats)} repeated: copies of a point can share a multiplier in many ways.`)
      : nothing,
  ]);
}
