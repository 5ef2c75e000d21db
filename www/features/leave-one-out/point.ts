/** What leaving out the selected point does. */
import { html, nothing } from "lit";
import type { BoundsReport, PointReport, RowReport, Verdict } from "../../engine/report.js";
import { digitsFor, number, score, thresholdName } from "../../text/format.js";
import { type Content, type Readout, note, readouts } from "../../ui/widgets.js";
import type { Context } from "../feature.js";
import { ready } from "../parts.js";

const VERDICTS: Record<Verdict, string> = {
  certified: "Certified safe: even the worst case leaves it in its class.",
  uncertain: "It may be an error, as far as the certificate can tell. The exact refit gets it right.",
  error: "It is a leave-one-out error.",
};

function inequalities(bounds: BoundsReport, row: RowReport | undefined, digits: number): Readout[] {
  const [name, counted] = [
    thresholdName(bounds.threshold),
    (counts: boolean): string => (counts ? "counted" : "cleared"),
  ];
  const sign = bounds.countsForSpan ? "≥" : "<";
  const spanTest =
    row?.role === "bound"
      ? "α = C"
      : `β²S² = ${number(bounds.spanTerm ?? Infinity)} ${sign} ${number(bounds.spanLimit)} = min(C, 1/D²)`;
  const xiAlphaTest = `y(g − b) = ${score(row?.margin ?? 0)} ${bounds.countsForXiAlpha ? "≤" : ">"} ${number(bounds.xiAlphaTerm)} = yβ(K + R² − 2L)`;
  const span = bounds.spanSquared === null ? "no span" : `S = ${score(Math.sqrt(bounds.spanSquared), digits)}`;
  return [
    [
      `Span at ${name}`,
      `${span}, D = ${number(bounds.diameter, digits)}`,
      bounds.spanSquared === null ? `${name} has no other margin support vector.` : undefined,
    ],
    ["Span bound", counted(bounds.countsForSpan), spanTest],
    ["ξα bound", counted(bounds.countsForXiAlpha), xiAlphaTest],
  ];
}

export function inspect({ scene, report, explains }: Context, { fit }: PointReport): Content {
  const leftOut = ready(report?.leaveOneOut)?.point;
  if (!leftOut) return nothing;
  const { verdict, predicted, rows } = leftOut;
  return html`<div class="part">
    ${note(VERDICTS[verdict], verdict === "error" ? "warning" : "plain")}
    ${readouts(
      [
        ["Predicted without it", scene.classes[predicted]],
        ...rows.flatMap((bounds) =>
          inequalities(
            bounds,
            fit?.rows.find(({ threshold }) => threshold === bounds.threshold),
            digitsFor(explains),
          ),
        ),
      ],
      true,
    )}
    ${scene.formulation === "fixed-margin" && rows.length === 0 ? note("Neither published bound counts a point without a multiplier.") : nothing}
  </div>`;
}
