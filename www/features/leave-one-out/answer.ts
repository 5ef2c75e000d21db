/** The counts of leave-one-out errors. */
import { nothing } from "lit";
import { edit } from "../../document/commands.js";
import { setting } from "../../document/edits.js";
import type { LeaveOneOutReport, Totals } from "../../engine/report.js";
import { count, listed, plural, pointNames, thresholdName } from "../../text/format.js";
import { type Content, type Readout, button, leads, note } from "../../ui/widgets.js";
import type { Context } from "../feature.js";
import { ready, valuesOf } from "../parts.js";

export const TOTALS: { key: keyof Totals; name: string; look: string; meaning: string }[] = [
  { key: "exact", name: "Exact errors", look: "danger", meaning: "Points that the refit without them gets wrong." },
  {
    key: "uncertified",
    name: "Not certified",
    look: "accent",
    meaning: "Points that the reach cannot clear. Never fewer than the errors.",
  },
  {
    key: "spanBound",
    name: "Span bound",
    look: "dashed",
    meaning: "Published: counts points at C, and margin vectors with a large span.",
  },
  {
    key: "xiAlphaBound",
    name: "ξα bound",
    look: "ghost dotted",
    meaning: "Published: counts support vectors whose own multiplier could undo their margin.",
  },
];

function failedAssumptions({ broken, breakingRefits }: LeaveOneOutReport): string[] {
  const names = (thresholds: number[]): string =>
    `${listed(thresholds.map(thresholdName))} ${thresholds.length > 1 ? "have" : "has"}`;
  const failures = [
    broken.crossed && "thresholds cross",
    broken.unanchored.length > 0 && `${names(broken.unanchored)} no margin support vector`,
    broken.oneSided.length > 0 && `${names(broken.oneSided)} margin support vectors in one class only`,
    broken.doubled > 0 && `${plural(broken.doubled, "point")} with two multipliers`,
  ].filter((failure) => failure !== false);
  return failures.length === 0 && breakingRefits > 0 ? [`they fail in ${plural(breakingRefits, "refit")}`] : failures;
}

function caveats(result: LeaveOneOutReport): Content {
  const failures = failedAssumptions(result);
  const miss = (name: string, points: number[]): Content =>
    points.length > 0 ? note(`The ${name} misses a real error: ${pointNames(points)}.`, "warning") : nothing;
  return [
    miss("span bound", result.missedBySpan),
    miss("ξα bound", result.missedByXiAlpha),
    note(
      failures.length > 0
        ? `The published bounds' assumptions fail here: ${failures.join("; ")}. The certificate needs none.`
        : "The published bounds' assumptions hold here.",
    ),
  ];
}

export function answer(context: Context): Content {
  const { scene, report, explains, apply, shows } = context;
  const result = ready(report?.leaveOneOut);
  const of = valuesOf(report?.leaveOneOut);
  const total = (key: keyof Totals): Content => of(({ totals }) => (totals[key] === null ? "–" : count(totals[key])));
  const rows = TOTALS.map(({ key, name, meaning }): Readout => [name, total(key), meaning]);
  if (scene.formulation === "fixed-margin") return [leads(rows, explains), result ? caveats(result) : nothing];
  const useFixedMargin = (): void => apply(edit(setting({ formulation: "fixed-margin" })));
  return [
    leads(rows, explains),
    note("Spans and bounds exist only for fixed-margin thresholds."),
    shows("formulation") ? button("Use fixed margin", useFixedMargin) : nothing,
  ];
}
