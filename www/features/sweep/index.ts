/** Model selection: leave-one-out errors and their bounds, against C or gamma. */
import { html, nothing } from "lit";
import { edit } from "../../document/commands.js";
import { setting } from "../../document/edits.js";
import type { SweptParameter } from "../../engine/report.js";
import { count, plural } from "../../text/format.js";
import { oneOf } from "../../text/reading.js";
import { chart } from "../../ui/chart.js";
import { choice } from "../../ui/fields.js";
import { type Content, button, buttons, note } from "../../ui/widgets.js";
import type { Activity, Context } from "../feature.js";
import { TOTALS } from "../leave-one-out/answer.js";
import { absent, answerTo } from "../parts.js";

interface Sweep {
  swept: SweptParameter;
  stopped: boolean;
}

const sweptOf = ({ scene, state }: Context<Sweep>): SweptParameter =>
  scene.kernel.type === "linear" ? "C" : state.swept;

function view(context: Context<Sweep>): Content {
  const { unfinished, set, apply } = context;
  const [{ kernel, C }, { stopped }, swept] = [context.scene, context.state, sweptOf(context)];
  const resume = button("Resume", () => set({ stopped: false }), { look: "small" });
  const answer = answerTo("sweep", context);
  if (answer?.state === "pending" && stopped) return [note("Cancelled."), resume];
  if (answer?.state !== "ready") return absent(answer, "Model selection");
  const { points } = answer.value;
  const choose = (value: number): unknown =>
    apply(
      edit(setting(swept === "C" || kernel.type === "linear" ? { C: value } : { kernel: { ...kernel, gamma: value } })),
    );
  const series = TOTALS.map(({ key, name, look }) => ({
    name,
    look,
    values: points.map(({ totals }) => totals?.[key] ?? null),
  }));
  const top = Math.max(1, ...series.flatMap(({ values }) => values.map(Number)));
  const current = swept === "C" || kernel.type === "linear" ? Number(C) : kernel.gamma;
  const cursor =
    ((points.length - 1) * Math.log(current / points[0].value)) /
    Math.log(points[points.length - 1].value / points[0].value);
  const done = points.flatMap(({ value, totals }) => (totals ? [{ value, exact: totals.exact }] : []));
  const best = done.find(({ exact }) => done.every((other) => exact <= other.exact));
  const parameters: [SweptParameter, string][] = [
    ["C", "C"],
    ["gamma", "gamma"],
  ];
  const values = done.map(({ value, exact }): [number, string] => [value, `${value}: ${plural(exact, "error")}`]);
  return html`<div class="columns narrow">
    <div>
      ${kernel.type === "linear" ? nothing : choice("Against", parameters, swept, (chosen) => set({ swept: chosen, stopped: false }))}
      ${choice(`Set ${swept}`, done.some(({ value }) => value === current) ? values : [[0, "choose"], ...values], current, (value) => value && choose(value))}
      ${note(best ? `Fewest errors${unfinished || stopped ? " so far" : ""}: ${count(best.exact)}, at ${swept} = ${best.value}. Click the chart to set ${swept}.` : "")}
      ${stopped ? buttons(resume) : unfinished ? buttons(button("Cancel", () => set({ stopped: true }), { look: "small" })) : nothing}
    </div>
    <div>
      ${chart({
        label: `Leave-one-out errors and their bounds against ${swept}`,
        axes: [swept, "points"],
        series: series.filter(({ values }, index) => index === 0 || values.some((value) => value !== null)),
        ticks: points.flatMap(({ value }, index): [number, string][] =>
          index % 3 === 0 ? [[index, String(value)]] : [],
        ),
        scale: [
          [0, "0"],
          [top, count(top)],
        ],
        cursor: Number.isNaN(cursor) ? null : cursor,
        choose: (index) => choose(points[index].value),
      })}
    </div>
  </div>`;
}

export const sweep: Activity<Sweep> = {
  name: "sweep",
  title: "Model selection",
  lenses: ["leave-one-out"],
  initial: { swept: "C", stopped: false },
  stored: { swept: oneOf(["C", "gamma"]) },
  outdated: ({ before, after }) => (before.scene.points === after.scene.points ? undefined : { stopped: false }),
  request: (context) => ({ activity: { name: "sweep", parameter: sweptOf(context), stopped: context.state.stopped } }),
  view,
};
