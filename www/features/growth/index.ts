/** Grow a core set: one slab's enclosing ball, a point at a time. */
import { html } from "lit";
import { number } from "../../text/format.js";
import { whole } from "../../text/reading.js";
import { byStep, lineChart } from "../../ui/charts/chart.js";
import { choice } from "../../ui/fields.js";
import { type Content, columns, note, readouts } from "../../ui/widgets.js";
import { type CoreSets, meanSlackOf, placesOf } from "../core-sets/answer.js";
import type { Activity, Context } from "../feature.js";
import { absent, answerTo, ready, thresholdCount } from "../parts.js";
import { AT_START, type Replay, play, stepAxis, stepOf, stepsLeft, transport } from "../replay.js";

interface Growth extends Replay {
  /** The slab whose growth is on show. */
  slab: number;
}

function view(context: Context<Growth>): Content {
  const { scene, report, state, set } = context;
  const answer = answerTo("growth", context);
  if (answer?.state !== "ready") return absent(answer, "Growing a core set");
  const { slab, steps, next } = answer.value;
  const [index, { classes }] = [stepOf(context, steps.length), scene];
  const stops = steps.map(({ radius }) => (1 + slab.parameters.epsilon) * radius);
  const [low, high] = [steps[0].radius, Math.max(...stops, ...steps.map(({ furthest }) => furthest))];
  const where = `Point ${next + 1} is furthest, at ${number(steps[index].furthest, 5)}`;
  const text =
    index + 1 < steps.length
      ? `${where}: beyond (1 + ε)R, so it joins.`
      : `${where}: within (1 + ε)R, so the core set is complete.`;
  const slabs = (ready(report?.coreSets)?.slabs ?? []).map((one, at): [number, string] => [
    at,
    `${classes[one.class]} against ${classes[one.against]}`,
  ]);
  return columns(
    [
      choice("Slab", slabs, state.slab, (chosen) => set({ slab: chosen, step: 0, playing: false })),
      transport(context, steps.length),
      html`<p aria-live=${state.playing ? "off" : "polite"}>${text}</p>`,
      readouts([meanSlackOf(slab)]),
      note([placesOf(slab), ` · ρ = ${number(slab.rho)}${slab.rho < 0 ? ": empty" : ""}`]),
    ],
    lineChart(context, {
      label: "The ball's radius and the furthest distance at each step",
      x: stepAxis(steps.length),
      y: { name: "Distance", range: [low, high], scale: "linear" },
      series: [
        {
          name: `Radius R ${number(steps[index].radius, 5)}`,
          ink: "accent",
          pen: "solid",
          points: byStep(steps.map(({ radius }) => radius)),
        },
        { name: "Stop (1 + ε)R", ink: "ink", pen: "dotted", points: byStep(stops) },
        { name: "Furthest", ink: "danger", pen: "dashed", points: byStep(steps.map(({ furthest }) => furthest)) },
      ],
      cursor: index,
      choose: (step) => set({ step: Math.round(step), playing: false }),
    }),
  );
}

export const growth: Activity<Growth> = {
  name: "growth",
  title: "Grow a core set",
  lenses: ["core-sets"],
  needs: "core-sets",
  tasks: { growth: "Growing a core set" },
  initial: { ...AT_START, slab: 0 },
  opening: (lens) => ({ slab: 2 * ((lens as CoreSets).pair ?? 0) }),
  stored: { step: whole, slab: whole },
  outdated: ({ extent }) => (extent === "edit" ? undefined : { ...AT_START, slab: 0 }),
  request: ({ state: { slab, step } }) => ({ activity: { name: "growth", slab, step } }),
  follow(context) {
    const { slab } = context.state;
    if (slab > 0 && slab >= 2 * thresholdCount(context)) context.set({ slab: 0 });
    play(context, ready(answerTo("growth", context))?.steps.length);
  },
  isMoving: ({ playing }) => playing,
  facts(context) {
    const { slab, steps } = ready(answerTo("growth", context)) ?? {};
    return { stepsLeft: stepsLeft(context, steps?.length), meanSlack: slab?.meanSlack, Cn: slab?.parameters.Cn };
  },
  view,
};
