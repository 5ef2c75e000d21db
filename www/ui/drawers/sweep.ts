import { html, nothing } from "lit";
import type { SweptParameter } from "../../engine/report.js";
import type { Lab } from "../../element/lab.js";
import { TOTALS } from "../cards/leave-one-out.js";
import { chart } from "../chart.js";
import { count, plural } from "../../state/format.js";
import { type Content, button, buttons, choice, note } from "../widgets.js";
import { absent } from "./parts.js";

export function sweep(lab: Lab): Content {
  const { store, report, runner } = lab;
  const [{ kernel, C }, { sweepStopped }] = [store.scene, store.state];
  const swept = kernel.type === "linear" ? "C" : store.state.swept;
  const resume = button("Resume", () => store.set({ sweepStopped: false }), { look: "small" });
  if (!report?.sweep) return sweepStopped ? [note("Cancelled."), resume] : absent(lab);
  const points = report.sweep;
  const choose = (value: number): unknown =>
    store.edit(
      swept === "C" || kernel.type === "linear"
        ? { ...store.scene, C: value }
        : { ...store.scene, kernel: { ...kernel, gamma: value } },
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
      ${kernel.type === "linear" ? nothing : choice("Against", parameters, swept, (chosen) => store.set({ swept: chosen, sweepStopped: false }))}
      ${choice(`Set ${swept}`, done.some(({ value }) => value === current) ? values : [[0, "choose"], ...values], current, (value) => value && choose(value))}
      ${note(best ? `Fewest errors${runner.unfinished || sweepStopped ? " so far" : ""}: ${count(best.exact)}, at ${swept} = ${best.value}. Click the chart to set ${swept}.` : "")}
      ${sweepStopped ? buttons(resume) : runner.unfinished ? buttons(button("Cancel", () => store.set({ sweepStopped: true }), { look: "small" })) : nothing}
    </div>
    <div>
      ${chart({
        label: `Leave-one-out errors and their bounds against ${swept}`,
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
