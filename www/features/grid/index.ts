/** C and gamma together: a heat map of errors, and small multiples of the fits behind it. */
import { nothing } from "lit";
import { edit } from "../../document/commands.js";
import { setting } from "../../document/edits.js";
import { pointCount } from "../../engine/packing.js";
import type { Best, Criterion, SweepReport, Tile, Trial } from "../../engine/report.js";
import { percent } from "../../text/format.js";
import { oneOf } from "../../text/reading.js";
import { tile, tileChart } from "../../ui/charts/chart.js";
import { choice } from "../../ui/fields.js";
import { type Content, button, buttons, columns, note } from "../../ui/widgets.js";
import type { Activity, Context } from "../feature.js";
import { absent, answerTo } from "../parts.js";
import { type Stoppable, forgetCancel, progress, testCount } from "../studies.js";

interface Grid extends Stoppable {
  by: Criterion;
  shown: "errors" | "fits";
}

/** The values whose fits are pictured. */
const PICTURED = { C: [1, 100], gamma: [0.01, 0.1, 1, 10, 100] };

const CRITERIA: [Criterion, string][] = [
  ["test", "Test error"],
  ["leave-one-out", "Leave one out"],
];

const VIEWS: [Grid["shown"], string][] = [
  ["errors", "Errors"],
  ["fits", "Fits"],
];

const criterionOf = (context: Context<Grid>): Criterion =>
  testCount(context) > 0 ? context.state.by : "leave-one-out";

const bestOf = (context: Context<Grid>, report: SweepReport): Best | null =>
  criterionOf(context) === "test" ? report.bestByTest : report.bestByLeaveOneOut;

/** `NaN` if it is not known. */
function errorOf(context: Context<Grid>, { testErrors, leftOut }: Trial): number {
  if (criterionOf(context) === "test") return (testErrors ?? NaN) / testCount(context);
  return (leftOut?.exact ?? NaN) / pointCount(context.scene);
}

function choose({ scene: { kernel }, apply }: Context<Grid>, { C, gamma }: Trial): void {
  apply(edit(setting({ C, kernel: kernel.type === "linear" ? { type: "rbf", gamma } : { ...kernel, gamma } })));
}

function verdict(context: Context<Grid>, report: SweepReport): string {
  const best = bestOf(context, report);
  if (!best) return report.isComplete ? "No cell has a fit." : "";
  const trial = report.trials[best.trial];
  const edge = best.isOnEdge && report.isComplete ? " That is on the edge, so a better one may lie beyond." : "";
  const error = percent(errorOf(context, trial));
  return `★ Best${report.isComplete ? "" : " so far"}: ${error} at C = ${trial.C}, gamma = ${trial.gamma}.${edge}`;
}

function chart(context: Context<Grid>, report: SweepReport): Content {
  const [{ trials }, { scene, state }, best] = [report, context, bestOf(context, report)];
  const isPictured = state.shown === "fits";
  const valuesOf = (name: "C" | "gamma"): number[] =>
    isPictured ? PICTURED[name] : [...new Set(trials.map((trial) => trial[name]))];
  // The one with more values runs across.
  const [across, up] = isPictured ? (["gamma", "C"] as const) : (["C", "gamma"] as const);
  const [columnValues, rowValues] = [valuesOf(across), [...valuesOf(up)].reverse()];
  const rows = rowValues.map((row) =>
    columnValues.map((column) => trials.findIndex((trial) => trial[across] === column && trial[up] === row)),
  );
  const order = rows.flat();
  const errors = trials.map((trial) => errorOf(context, trial));
  const known = errors.filter((error) => !Number.isNaN(error));
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const tileOf = (index: number): Tile => {
    const [{ C, gamma, status }, error] = [trials[index], errors[index]];
    const isCurrent = scene.C === C && scene.kernel.type !== "linear" && scene.kernel.gamma === gamma;
    if (Number.isNaN(error)) return tile({ isCurrent, label: status === null || status === "optimal" ? "" : "–" });
    const label = `${Math.round(100 * error)}${isPictured ? "%" : ""}`;
    // Squaring spends the shades on the good cells, where the choice is made.
    const look = isPictured ? { map: index } : { shade: most > least ? ((most - error) / (most - least)) ** 2 : 0.5 };
    return tile({ ...look, label, isCurrent, isBest: index === best?.trial });
  };
  const inWords = (index: number): string => (Number.isNaN(errors[index]) ? "none" : percent(errors[index]));
  const rowsInWords = rows.map((row, place) => `At ${up} ${rowValues[place]}: ${row.map(inWords).join(", ")}.`);
  return tileChart(context, {
    label: isPictured ? "Fits across C and gamma" : "Errors across C and gamma",
    words: `Errors at ${across} = ${columnValues.join(", ")}. ${rowsInWords.join(" ")}`,
    tiles: order.map(tileOf),
    columns: columnValues.length,
    headings: [
      { name: across, labels: columnValues.map((value) => (value < 1000 ? String(value) : `${value / 1000}k`)) },
      { name: up, labels: rowValues.map(String) },
    ],
    choose: (index) => choose(context, trials[order[index]]),
  });
}

function view(context: Context<Grid>): Content {
  const { scene, state, set } = context;
  const answer = answerTo("sweep", context);
  if (answer?.state !== "ready") return absent(answer, "The grid");
  const [report, best] = [answer.value, bestOf(context, answer.value)];
  const criteria = CRITERIA.filter(([criterion]) => criterion !== "test" || testCount(context) > 0);
  const useBest = best
    ? buttons(button("Use the best", () => choose(context, report.trials[best.trial]), { look: "small" }))
    : nothing;
  const advice = [
    scene.kernel.type === "linear" && "Linear has no gamma, so these fits are RBF.",
    state.shown === "errors" && "Errors are in %, and a stronger colour is better.",
    "Press a cell to use it.",
  ];
  return columns(
    [
      choice("Show", VIEWS, state.shown, (shown) => set({ shown })),
      choice("Judge by", criteria, criterionOf(context), (by) => set({ by })),
      note(verdict(context, report), "plain"),
      note(advice.filter(Boolean).join(" ")),
      report.isComplete ? useBest : progress(context, false),
    ],
    chart(context, report),
    "narrow tall",
  );
}

export const grid: Activity<Grid> = {
  name: "grid",
  title: "C × gamma",
  lenses: ["test"],
  initial: { by: "test", shown: "errors", stopped: false },
  stored: { by: oneOf(["test", "leave-one-out"]), shown: oneOf(["errors", "fits"]) },
  request: (context) => ({
    activity: { name: "sweep", varied: "both", criterion: criterionOf(context), stopped: context.state.stopped },
  }),
  follow: (context) => forgetCancel(context, answerTo("sweep", context)),
  view,
};
