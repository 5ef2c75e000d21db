// Each example shows what its title and hint say. Links store large examples by recipe, so their points are fixed too.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { example, fit, init, leaveOneOut, sparseFit, twoStage } from "../../dist/margin-lab.js";

await init();
const errorsOf = (scene, { predictions } = fit(scene)) =>
  scene.points.filter((point, index) => point[2] !== predictions[index]).length;
const crosses = ({ thresholds }) => thresholds.some((b, index) => b < thresholds[index - 1]);

test("the first has something for each lens", () => {
  const scene = example("four-grades");
  const [model, { points }] = [fit(scene), leaveOneOut(scene)];
  assert.deepEqual(new Set(model.multipliers.map(({ value }) => value === scene.C)), new Set([true, false]));
  assert.ok(model.intervals.some(([low, high]) => high - low > 0.5));
  const verdicts = points.map(
    ({ predicted, certifiedSafe }, index) => `${predicted === scene.points[index][2]} ${certifiedSafe}`,
  );
  assert.deepEqual(new Set(verdicts), new Set(["true true", "false false"]));
  assert.ok(twoStage(scene).coreSet.length < 0.6 * scene.points.length);
});

test("separable ones are, and the others are not", () => {
  const status = (id) => fit({ ...example(id), C: "hard" }).status;
  assert.deepEqual(["separable", "outlier", "rings", "arches"].map(status), Array(4).fill("optimal"));
  assert.deepEqual(["overlap", "fan"].map(status), Array(2).fill("inseparable"));
  const fan = { ...example("fan"), C: "hard" };
  for (const rank of [0, 1, 2])
    assert.equal(errorsOf({ ...fan, points: fan.points.filter((point) => point[2] !== rank) }), 0);
});

test("a low C overrules the outlier", () => {
  assert.deepEqual([errorsOf(example("outlier")), errorsOf({ ...example("outlier"), C: 0.5 })], [0, 1]);
});

test("thresholds cross, until they are ordered", () => {
  for (const id of ["crossed", "auto-mpg"]) {
    assert.deepEqual(
      [crosses(fit(example(id))), crosses(fit({ ...example(id), formulation: "svorex" }))],
      [true, false],
    );
  }
});

test("the span bound misses an error", () => {
  const scene = example("span-miss");
  assert.ok(
    leaveOneOut(scene).points.some(
      ({ predicted, spanBound }, index) => predicted !== scene.points[index][2] && !spanBound,
    ),
  );
});

test("heavy overlap breaks two stages", () => {
  const scene = example("heavy-overlap");
  assert.ok(errorsOf(scene, twoStage(scene).model) > 2 * errorsOf(scene));
});

test("XOR, the moons and the spiral defeat a line, and yield to their kernel", () => {
  for (const scene of ["xor", "moons", "spiral"].map((id) => example(id))) {
    assert.equal(errorsOf(scene), 0);
    assert.ok(errorsOf({ ...scene, kernel: { type: "linear" } }) > scene.points.length / 15);
  }
  assert.ok(errorsOf({ ...example("spiral"), kernel: { type: "rbf", gamma: 0.02 } }) > 20);
});

test("recipes give the points that they gave in format 1", () => {
  const ids = "four-grades separable overlap outlier rings arches crossed fan span-miss heavy-overlap crowd".split(" ");
  const points = JSON.stringify(ids.map((id) => [example(id).points, example(id, { size: 2500 }).points]));
  assert.equal(createHash("sha256").update(points).digest("hex").slice(0, 16), "8ef74609ab45c928");
});

test("close calls has a point of each kind, and an error that the fit to all points hides", () => {
  const scene = example("close-calls");
  const { points } = leaveOneOut(scene);
  const wrong = points.filter(({ predicted }, index) => predicted !== scene.points[index][2]).length;
  const inDoubt = points.filter(({ certifiedSafe }) => !certifiedSafe).length;
  assert.deepEqual(
    [errorsOf(scene), wrong, inDoubt, points.filter(({ spanBound }) => spanBound).length],
    [2, 3, 4, 11],
  );
});

test("a tenth of two streams gives their fit, and a twentieth of its support vectors the blurred arches'", () => {
  const [streams, arches] = [example("two-streams"), example("blurred-arches")];
  const { coreSet, model } = twoStage(streams);
  assert.ok(10 * coreSet.length <= streams.points.length);
  assert.deepEqual(model.predictions, fit(streams).predictions);
  const sparse = sparseFit(arches);
  assert.ok(20 * sparse.basis.length <= fit(arches).multipliers.length);
  assert.ok(errorsOf(arches, sparse) <= errorsOf(arches) + 5);
});
