/** The Core sets lens: each class's slab, the points that hold it, and the fit from those alone. */
import { nothing } from "lit";
import { plural } from "../../text/format.js";
import { flag, orNull, whole } from "../../text/reading.js";
import type { Lens } from "../feature.js";
import { legendEntry, ready, thresholdCount } from "../parts.js";
import { type CoreSets, answer, inspect, slabCard, stageTwo } from "./answer.js";
import { notices } from "./notices.js";

export const coreSets: Lens<CoreSets> = {
  name: "core-sets",
  title: "Core sets",
  question: "How few points are enough?",
  preset: ["thresholds", "slabs", "core-points", "two-stage", "ruler"],
  layers: {
    slabs: legendEntry("slabs", "Slabs"),
    "core-points": [
      legendEntry("core-points", "Core points outside, "),
      legendEntry("on", "on, "),
      legendEntry("inside", "inside"),
    ],
    "two-stage": legendEntry("two-stage", "Two-stage fit"),
  },
  tasks: { coreSets: "Growing core sets" },
  initial: { pair: null, repair: false },
  stored: { pair: orNull(whole), repair: flag },
  outdated: ({ extent, by }) =>
    extent === "open" ? { pair: null, ...(by !== "lesson" && { repair: false }) } : undefined,
  request: ({ state: { pair, repair } }) => ({ coreSets: { pair, repair } }),
  follow({ report, state: { pair }, set }) {
    if (pair !== null && pair >= thresholdCount({ report })) set({ pair: null });
  },
  shares: ["agreement"],
  facts(context) {
    const result = ready(context.report?.coreSets);
    return {
      corePoints: result?.corePoints,
      pointsUsed: result?.used,
      agreement: result?.agreement,
      twoStageErrors: ready(stageTwo(context))?.errors,
      repair: context.state.repair,
    };
  },
  notices,
  status: stageTwo,
  answer,
  settings: (context) => (context.shows("slab") ? slabCard(context) : nothing),
  inspect,
  hint: ({ report, layers, state }) =>
    ready(report?.coreSets)?.corePoints && layers.includes("core-points") && !state.repair
      ? "Only the diamonds reach the second stage."
      : undefined,
  summary: ({ report }) =>
    report?.coreSets?.state === "ready" ? [plural(report.coreSets.value.corePoints, "core point")] : [],
};
