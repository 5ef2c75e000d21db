/** The Leave one out lens: what each point would be predicted as, by a fit that never saw it. */
import { html, nothing } from "lit";
import { plural, pointNames } from "../../text/format.js";
import type { Context, Facts, Lens, Notice } from "../feature.js";
import { legendEntry, overLimit, ready } from "../parts.js";
import { answer } from "./answer.js";
import { inspect } from "./point.js";

function facts({ report }: Context): Facts {
  const [leaveOneOut, point] = [ready(report?.leaveOneOut), report?.point];
  return {
    selectedVerdict: leaveOneOut?.point?.verdict,
    selectedIsMissed: point && leaveOneOut?.missedBySpan.includes(point.index),
    leftOutErrors: leaveOneOut?.totals.exact,
    uncertified: leaveOneOut?.totals.uncertified,
    spanBound: leaveOneOut?.totals.spanBound,
    xiAlphaBound: leaveOneOut?.totals.xiAlphaBound,
    spanMisses: leaveOneOut?.missedBySpan.length,
    unanchored: leaveOneOut?.broken.unanchored.length,
  };
}

function* notices({ report, select }: Context): Generator<Notice> {
  const answer = report?.leaveOneOut;
  const missedBySpan = ready(answer)?.missedBySpan ?? [];
  yield* overLimit(answer, "Leave one out");
  if (answer?.state === "refused" && answer.refusal.code === "unfinished" && report?.fit.state === "ready") {
    const text = "Leave-one-out is unfinished: a refit needs more digits than the solver has. Lower C.";
    yield { id: "left-out-unfinished", text };
  }
  if (missedBySpan.length > 0) {
    yield {
      id: "span-miss",
      text: `The published span bound misses a real error: ${pointNames(missedBySpan)}. Its proof's assumptions do not hold here.`,
      remedies: [{ control: "inspector", label: "Inspect", act: () => select(missedBySpan[0]) }],
    };
  }
}

export const leaveOneOut: Lens = {
  name: "leave-one-out",
  title: "Leave one out",
  question: "Can the training points alone tell?",
  preset: ["regions", "thresholds", "spans", "verdicts", "ruler"],
  layers: {
    spans: legendEntry("spans", "Span size"),
    verdicts: [
      legendEntry("safe", "Safe "),
      legendEntry("uncertain", "May be an error "),
      legendEntry("verdicts", "Error"),
    ],
  },
  tasks: { leaveOneOut: "Leaving out each point" },
  initial: {},
  request: () => ({ leaveOneOut: {} }),
  facts,
  notices,
  status: ({ report }) => report?.leaveOneOut,
  answer,
  inspect,
  // It keeps its place while unused, or selecting a point could wrap the legend and move the plot under the pointer.
  legend: ({ report, layers }) =>
    layers.includes("verdicts")
      ? html`<span class="layer ${ready(report?.leaveOneOut)?.point ? "" : "unused"}"
          >${legendEntry("refit", "Without it")}</span
        >`
      : nothing,
  hint: ({ report, selected }) =>
    ready(report?.leaveOneOut) && selected === null ? "Select a point to see the fit without it." : undefined,
  summary: ({ report }) =>
    report?.leaveOneOut?.state === "ready"
      ? [plural(report.leaveOneOut.value.totals.exact, "leave-one-out error")]
      : [],
};
