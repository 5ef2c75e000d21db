/** The hinge loss beside the 0-1 and logistic losses, with the training points on it. */
import { pointAt } from "../../engine/packing.js";
import type { LossRow, Losses } from "../../engine/report.js";
import { count, score } from "../../text/format.js";
import { lineChart } from "../../ui/charts/chart.js";
import type { Line } from "../../ui/charts/drawing.js";
import { type Content, columns, note, readouts } from "../../ui/widgets.js";
import type { Activity, Context } from "../feature.js";
import { absent, answerTo } from "../parts.js";

function view(context: Context): Content {
  const { scene, selected, select } = context;
  const answer = answerTo("losses", context);
  if (answer?.state !== "ready") return absent(answer, "The loss");
  const { curves, rows, rowCount, totals } = answer.value;
  const curve = (loss: keyof Losses): Line["points"] => curves.map((at) => [at.margin, at[loss]]);
  const places = (isTaken: (row: LossRow) => boolean): Line["points"] =>
    rows.filter(isTaken).map(({ margin, hinge }) => [margin, hinge]);
  const ofClass = (_: string, ink: number): Line => ({
    name: "",
    ink,
    pen: "discs",
    points: places(({ point }) => pointAt(scene, point)[2] === ink),
  });
  const selectNear = (margin: number): void =>
    select(rows.reduce((a, b) => (Math.abs(b.margin - margin) < Math.abs(a.margin - margin) ? b : a)).point);
  const dots = rows.length < rowCount ? "A sample of the training points, each" : "Each training point is drawn";
  return columns(
    [
      readouts([
        ["0-1 loss: wrong sides", count(totals.zeroOne)],
        ["Hinge loss: total slack", score(totals.hinge, 4)],
        ["Logistic loss", score(totals.logistic, 4)],
      ]),
      note(
        "The fit minimises the hinge. It is never below the 0-1 loss and, unlike the logistic, it is zero past the margin: only support vectors count.",
      ),
      note(
        `${dots} once for each of its thresholds.${scene.classWeights ? " These sums leave out the class weights." : ""}`,
      ),
    ],
    lineChart(context, {
      label: "Losses against the margin",
      x: { name: "Margin y (g − b)", range: [curves[0].margin, curves[curves.length - 1].margin], scale: "linear" },
      y: { name: "Loss", range: [0, curves[0].hinge], scale: "linear" },
      series: [
        { name: "0-1", ink: "danger", pen: "dashed", points: curve("zeroOne") },
        { name: "Logistic", ink: "ghost", pen: "dotted", points: curve("logistic") },
        { name: "Hinge", ink: "ink", pen: "solid", points: curve("hinge") },
        ...scene.classes.map(ofClass),
        { name: "", ink: "accent", pen: "rings", points: places(({ point }) => point === selected) },
      ],
      cursor: null,
      choose: selectNear,
    }),
    "narrow tall",
  );
}

export const losses: Activity = {
  name: "losses",
  title: "Losses",
  lenses: ["test"],
  initial: {},
  request: () => ({ activity: { name: "losses" } }),
  view,
};
