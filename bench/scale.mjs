// Linear fits and the two-stage method on up to a million points.
import * as lab from "../dist/margin-lab.js";
import { assertOptimal } from "../tests/support/optimality.mjs";
import { bands } from "../tests/support/scenes.mjs";
import { digits, medianTime, table, verdict } from "./timing.mjs";

const RUNS = { least: 7, most: 7 };

const supportVectors = (model) => new Set(model.multipliers.map(({ point }) => point)).size;

function accuracy({ weights, thresholds }, points) {
  const predict = ([x, y]) => [...thresholds, Infinity].findIndex((b) => weights[0] * x + weights[1] * y < b);
  return (points.filter((point) => predict(point) === point[2]).length / points.length).toFixed(3);
}

function assertOptimalOnCoreSet(scene, { coreSet, model }) {
  const [points, scores] = [scene.points, model.scores].map((list) => coreSet.map((point) => list[point]));
  const multipliers = model.multipliers.map((row) => ({ ...row, point: coreSet.indexOf(row.point) }));
  assertOptimal({ ...scene, points }, { ...model, scores, multipliers });
}

export function measure() {
  const row = table("spread", "points", "full, ms", "two stages, ms", "core set", "support vectors", "test accuracy");
  const growth = [];
  for (const spread of [0.3, 0.45]) {
    const test = bands({ n: 20_000, spread, seed: 2 }).points;
    const times = [1e3, 1e4, 1e5, 1e6].map((n) => {
      const scene = bands({ n, spread });
      let full, staged;
      const fullTime = medianTime(() => (full = lab.fit(scene)), {
        ...RUNS,
        after: (model) => assertOptimal(scene, model),
      });
      const stagedTime = medianTime(() => (staged = lab.twoStage(scene)), {
        ...RUNS,
        after: (result) => assertOptimalOnCoreSet(scene, result),
      });
      const both = (describe) => `${describe(full)} / ${describe(staged.model)}`;
      const counts = both((model) => supportVectors(model).toLocaleString("en"));
      row(
        spread,
        digits(n),
        digits(fullTime),
        digits(stagedTime),
        staged.coreSet.length,
        counts,
        both((model) => accuracy(model, test)),
      );
      return [fullTime, stagedTime];
    });
    growth.push(
      ...["full fit", "two stages"].map((name, index) => [
        `${name}, spread ${spread}`,
        times[3][index] / times[2][index],
      ]),
    );
  }
  const summary = table("from 100,000 to 1,000,000 points", "measured", "target");
  for (const [name, factor] of growth)
    summary(`time of ${name}`, `${digits(factor)}×`, `15×, ${verdict(factor <= 15)}`);
  const megabytes = lab.memoryBytes() / 1e6;
  summary("peak WebAssembly memory", `${digits(megabytes)} MB`, `512 MB, ${verdict(megabytes < 512)}`);
}
