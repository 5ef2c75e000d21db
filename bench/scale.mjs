// Linear fits and the two-stage method on up to a million points.
import * as lab from "../dist/margin-lab.js";
import { assertOptimal } from "../tests/support/optimality.mjs";
import { bands } from "../tests/support/scenes.mjs";
import { coldFit } from "./tasks.mjs";
import { digits, medianTimes, provenOnce } from "./timing.mjs";

const supportVectors = (model) => new Set(model.multipliers.map(({ point }) => point)).size.toLocaleString("en");

function accuracy({ weights, thresholds }, points) {
  const predict = ([x, y]) => [...thresholds, Infinity].findIndex((b) => weights[0] * x + weights[1] * y < b);
  return (points.filter((point) => predict(point) === point[2]).length / points.length).toFixed(3);
}

function assertOptimalOnCoreSet(scene, { coreSet, model }) {
  const [points, scores] = [scene.points, model.scores].map((list) => coreSet.map((point) => list[point]));
  const multipliers = model.multipliers.map((row) => ({ ...row, point: coreSet.indexOf(row.point) }));
  assertOptimal({ ...scene, points }, { ...model, scores, multipliers });
}

const twoStages = (scene) => ({
  run: () => lab.twoStage(scene),
  after: provenOnce(
    (result) => assertOptimalOnCoreSet(scene, result),
    (result) => result.model.objective.primal,
  ),
});

/** The module is compiled in tiers, so it is warmed first. */
export function start() {
  const scene = bands({ n: 5000 });
  medianTimes([coldFit(scene), twoStages(scene)], { budget: 1000 });
}

export const headings = [
  "spread",
  "points",
  "full, ms",
  "two stages, ms",
  "core set",
  "support vectors",
  "test accuracy",
  "memory, MB",
];

export const rows = [1e3, 1e4, 1e5, 1e6].flatMap((n) =>
  [0.3, 0.45].map((spread) => ({
    labels: [spread, digits(n)],
    measure() {
      const [scene, test] = [bands({ n, spread }), bands({ n: 20_000, spread, seed: 2 }).points];
      const times = medianTimes([coldFit(scene), twoStages(scene)], { least: 5 });
      const [full, staged] = [lab.fit(scene), lab.twoStage(scene)];
      const both = (describe) => `${describe(full)} / ${describe(staged.model)}`;
      return [
        ...times.map(digits),
        staged.coreSet.length.toLocaleString("en"),
        both(supportVectors),
        both((model) => accuracy(model, test)),
        digits(lab.memoryBytes() / 1e6),
      ];
    },
  })),
);
