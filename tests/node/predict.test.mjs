// Predictions from models that were kept, and the sparse fit as JavaScript sees it.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as lab from "../../dist/margin-lab.js";
import { assertNear } from "../support/optimality.mjs";
import { bands, randomScenes } from "../support/scenes.mjs";

await lab.init();
const rbf = { type: "rbf", gamma: 0.5 };
const stored = (model) => JSON.parse(JSON.stringify(model));

test("each kind of model predicts its own scene as it did when it was fitted", () => {
  for (const { name, scene: plain } of randomScenes(3, 60)) {
    const points = plain.points.map(([x, y, rank]) => [900 + 40 * x, y / 4, rank]);
    const scene = { ...plain, points, frame: { origin: [900, 0], unit: [40, 0.25] } };
    for (const model of [lab.fit(scene), lab.twoStage(scene).model, lab.sparseFit(scene)]) {
      const { scores, predictions } = lab.predict(scene, stored(model), points);
      assertNear(name, scores, model.scores);
      assert.deepEqual(predictions, model.predictions, name);
    }
  }
});

test("new points get the scores that the weights give them", () => {
  const points = [
    [0, 0, 0],
    [4, 0, 2],
  ];
  const scene = { version: 1, classes: ["low", "none", "high"], points, kernel: { type: "linear" }, C: 10 };
  const fresh = [
    [1, 7],
    [3, -2, "more", "is", "ignored"],
  ];
  for (const model of [lab.fit(scene), lab.twoStage(scene)])
    assert.deepEqual(lab.predict(scene, model, fresh), { scores: [0.5, 1.5], predictions: [0, 2] });
});

test("a sparse fit is plain data, with far fewer points than the fit has support vectors", () => {
  const scene = bands({ n: 2000, k: 3, spread: 0.6, kernel: rbf });
  const sparse = lab.sparseFit(scene);
  assert.deepEqual(stored(sparse), sparse);
  assert.deepEqual([sparse.status, sparse.reduced, sparse.weights], ["optimal", true, null]);
  assert.ok(10 * sparse.basis.length < lab.fit(scene).multipliers.length);
});

test("without a fit, the lists are empty", () => {
  const scene = bands({ n: 5, k: 1, kernel: rbf });
  const sparse = lab.sparseFit(scene);
  assert.deepEqual([sparse.status, sparse.basis, sparse.scores], ["too-few-classes", [], []]);
  assert.deepEqual(lab.predict(scene, sparse, [[0, 0]]), { scores: [], predictions: [] });
});

test("a wrong model or point is refused by name", () => {
  const scene = bands({ n: 40, kernel: rbf });
  const model = lab.fit(scene);
  for (const [wrong, points, message] of [
    [null, [], /model\.thresholds/],
    [{ ...model, thresholds: [0] }, [], /model\.thresholds/],
    [{ ...model, multipliers: undefined }, [], /model must be a fit of this scene/],
    [{ ...model, multipliers: [{ point: 40, side: 1, value: 1 }] }, [], /model must be a fit of this scene/],
    [model, [[0, NaN]], /points\[0\]/],
    [model, "none", /points/],
  ])
    assert.throws(() => lab.predict(scene, wrong, points), message);
  assert.throws(() => lab.predict({ ...scene, kernel: { type: "linear" } }, model, []), /model\.weights/);
});
