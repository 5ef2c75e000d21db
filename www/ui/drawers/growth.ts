import { html } from "lit";
import type { Lab } from "../../element/lab.js";
import { meanSlackOf, placesOf } from "../cards/core-sets.js";
import { chart } from "../chart.js";
import { number } from "../../state/format.js";
import { type Content, choice, note, readouts } from "../widgets.js";
import { absent, columns, stepOf, stepTicks, transport } from "./parts.js";

export function growth(lab: Lab): Content {
  const { store, report } = lab;
  if (!report?.growth || !report.twoStage) return absent(lab);
  const { slab, steps, next } = report.growth;
  const [index, { classes }] = [stepOf(lab, steps.length), store.scene];
  const stops = steps.map(({ radius }) => (1 + slab.parameters.epsilon) * radius);
  const [low, high] = [steps[0].radius, Math.max(...stops, ...steps.map(({ furthest }) => furthest))];
  const where = `Point ${next + 1} is furthest, at ${number(steps[index].furthest, 5)}`;
  const text =
    index + 1 < steps.length
      ? `${where}: beyond (1 + ε)R, so it joins.`
      : `${where}: within (1 + ε)R, so the core set is complete.`;
  const slabs = report.twoStage.slabs.map((one, at): [number, string] => [
    at,
    `${classes[one.class]} against ${classes[one.against]}`,
  ]);
  return columns(
    [
      choice("Slab", slabs, store.state.slab, (chosen) => store.set({ slab: chosen, step: 0, playing: false })),
      transport(lab, steps.length),
      html`<p aria-live=${store.state.playing ? "off" : "polite"}>${text}</p>`,
      readouts([meanSlackOf(slab)]),
      note([placesOf(slab), ` · ρ = ${number(slab.rho)}${slab.rho < 0 ? ": empty" : ""}`]),
    ],
    chart({
      label: "The ball's radius and the furthest distance at each step",
      series: [
        {
          name: `Radius R ${number(steps[index].radius, 5)}`,
          values: steps.map(({ radius }) => radius),
          look: "accent",
        },
        { name: "Stop (1 + ε)R", values: stops, look: "thin dotted" },
        { name: "Furthest", values: steps.map(({ furthest }) => furthest), look: "danger dashed" },
      ],
      ticks: stepTicks(steps.length),
      scale: [
        [low, number(low)],
        [high, number(high)],
      ],
      cursor: index,
      choose: (step) => store.set({ step, playing: false }),
    }),
  );
}
