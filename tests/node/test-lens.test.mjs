// The Test lens and its activities, without a page: where test points come from, and what each activity says.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as lab from "../../dist/margin-lab.js";
import { act, settle, showing, shownBy, stateOf, www } from "../support/workspace.mjs";

await lab.init();
const { setting, moving, adding, emptied, ordering, within } = www;

const sceneIn = (workspace) => www.unpackScene(workspace.document.scene);
const lensNamed = (name) => www.LENSES.find((lens) => lens.name === name);
const errorOf = (points, predictions) =>
  points.filter((point, index) => point[2] !== predictions[index]).length / points.length;
const testErrorOf = (scene) => errorOf(scene.test, lab.predict(scene, lab.fit(scene), scene.test).predictions);

function opened(workspace, name) {
  workspace.openLens(lensNamed(name));
  return settle(workspace);
}

test("only the open lens draws test points, and that is neither a step of undo nor against the lock", () => {
  assert.equal(sceneIn(showing({ layers: www.LAYERS })).test, undefined);
  const workspace = showing({ lens: "test", locked: true });
  assert.deepEqual(sceneIn(workspace), lab.example("four-grades", { test: 300 }));
  assert.deepEqual(
    ["undo", "reset"].map((type) => workspace.document.allows({ type })),
    [false, false],
  );
  assert.equal(workspace.facts.testError, testErrorOf(sceneIn(workspace)));
});

test("an edited example still has its generator, and an emptied or reordered one does not", () => {
  const sizeAfter = (...edits) => opened(edits.reduce(act, showing()), "test").facts.testPoints;
  assert.equal(sizeAfter(moving(0, [0, 0]), moving(1, [1, 1])), 300);
  assert.equal(sizeAfter(emptied, adding([[0, 0, 0]])), 0);
  assert.equal(sizeAfter(ordering([1, 0, 2, 3])), 0);
  assert.match(shownBy(showing({ scene: "penguins", lens: "test" })), /no test points yet.*Hold out 30%/);
});

test("a stored scene that names an example with more classes gets none of its points", () => {
  const workspace = showing({ scene: lab.example("overlap"), example: { id: "four-grades" }, lens: "test" });
  assert.equal(workspace.facts.testPoints, 0);
});

test("test points and weights come back from a stored state, and from the results file", () => {
  const workspace = act(showing({ scene: "rare", lens: "test" }), within("test", moving(3, [9, 9])));
  act(workspace, setting({ classWeights: [1, 4] }));
  const scene = sceneIn(workspace);
  assert.deepEqual(scene.test[3].slice(0, 2), [9, 9]);
  assert.deepEqual(sceneIn(showing(JSON.parse(JSON.stringify(stateOf(workspace))))), scene);

  const csv = new TextDecoder().decode(opened(workspace, "margins").runner.use((session) => session.csv()));
  assert.deepEqual(lab.readTable(csv).scene.test, scene.test);
  const [header, ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.replaceAll('"', "").split(","));
  const column = (name) => rows.slice(scene.points.length).map((row) => row[header.indexOf(name)]);
  const { scores, predictions } = lab.predict(scene, lab.fit(scene), scene.test);
  assert.deepEqual(
    column("predicted"),
    predictions.map((index) => scene.classes[index]),
  );
  assert.ok(column("score").every((cell, index) => Math.abs(cell - scores[index]) < 1e-9));
  assert.deepEqual(new Set(column("slack")), new Set([""]));
});

test("balanced weights find the rare class, and follow edits until they are changed", () => {
  const workspace = showing({ scene: "rare", lens: "test" });
  const before = workspace.facts;
  const after = act(workspace, setting({ classWeights: [60 / 108, 5] })).facts;
  assert.ok(before.lowestRecall < 0.2 && after.lowestRecall > 0.5 && after.balanced);
  assert.ok(after.balancedTestError < before.balancedTestError - 0.15);
  assert.deepEqual(sceneIn(act(workspace, adding([[2, 0, 1]]))).classWeights, [60.5 / 108, 60.5 / 13]);
  act(workspace, setting({ classWeights: [1, 3] }));
  assert.deepEqual(sceneIn(act(workspace, adding([[2, 1, 1]]))).classWeights, [1, 3]);
});

test("the rivals' figures are those of the public function", () => {
  const workspace = showing({ scene: "lost-middle", lens: "test", activity: "rivals" });
  const scene = sceneIn(workspace);
  for (const [method, fact] of Object.entries({ "one-vs-rest": "oneVsRestError", regression: "regressionError" }))
    assert.equal(workspace.facts[fact], errorOf(scene.test, lab.rival(scene, method, scene.test).predictions));
  assert.match(shownBy(workspace), /One-vs-rest never predicts “medium”/);
});

test("the grid stars the pair with the least test error, and says when that is on the edge", () => {
  const workspace = showing({ scene: "wave", lens: "test", activity: "grid" });
  const [, C, gamma] = /Best: .* at C = ([\d.]+), gamma = ([\d.]+?)\. /.exec(shownBy(workspace)).map(Number);
  const at = (C, gamma) => testErrorOf({ ...sceneIn(workspace), C, kernel: { type: "rbf", gamma } });
  for (const cost of [0.1, 3, 100]) for (const width of [0.03, 0.3, 3]) assert.ok(at(C, gamma) <= at(cost, width));
  assert.doesNotMatch(shownBy(workspace), /on the edge/);
  // Spread out, the same points need a gamma below the grid's.
  const spread = { ...sceneIn(workspace), frame: { origin: [0, 0], unit: [0.05, 0.05] } };
  assert.match(shownBy(showing({ scene: spread, lens: "test", activity: "grid" })), /on the edge/);
});

test("model selection names the true cause when it has nothing, or no leave-one-out", () => {
  const sweeping = (scene) => showing({ scene, lens: "leave-one-out", activity: "sweep" });
  assert.match(shownBy(act(sweeping("overlap"), emptied)), /^Model selection needs points in at least two classes\.$/);
  const large = lab.example("separable", { size: 20_001 });
  assert.match(shownBy(sweeping(large)), /Leave-one-out takes at most 20,000 points/);
  assert.match(shownBy(showing({ scene: large, lens: "test", activity: "grid" })), /at most 2,000 points/);
});

test("Cancel stops one study, and not the next scene's", () => {
  for (const activity of ["sweep", "grid", "rivals"]) {
    const workspace = showing({ scene: "overlap", lens: "test", activity });
    for (const change of [setting({ formulation: "svorim" }), { type: "open", ...www.drawnFrom({ id: "fan" }) }]) {
      workspace.features.set({ name: activity }, { stopped: true });
      assert.match(shownBy(settle(act(workspace, change))), /Fewest|Best:/, activity);
      assert.doesNotMatch(shownBy(workspace), /Cancel|so far/, activity);
    }
  }
});

test("under class weights, no panel says that a multiplier stops at C alone, and the primal adds up", () => {
  const scene = { ...lab.example("rare"), C: 2, classWeights: [0.5, 5] };
  const model = lab.fit(scene);
  const selected = model.multipliers.find(({ value }) => value === 10).point;
  for (const activity of [null, "table", "formulas"]) {
    const words = shownBy(showing({ scene, activity, selected }));
    assert.match(words, /α\s*= C × weight/, activity);
    assert.doesNotMatch(words, /α\s*[=<] C(?! × weight)/, activity);
  }
  const slack = scene.points.reduce((sum, [, , rank], point) => {
    const margin = (2 * rank - 1) * (model.scores[point] - model.thresholds[0]);
    return sum + scene.classWeights[rank] * Math.max(0, 1 - margin);
  }, 0);
  assert.ok(shownBy(showing({ scene, activity: "formulas" })).includes(slack.toPrecision(5)));
});
