import assert from "node:assert/strict";
import { example, leaveOneOut, twoStage } from "../../dist/margin-lab.js";
import { STREET, assertShows, pageTest, sceneOf } from "../support/browser.mjs";
import { bands } from "../support/scenes.mjs";

const errorsOf = (scene, predictions) => scene.points.filter((point, index) => point[2] !== predictions[index]).length;

pageTest("the leave-one-out totals are the library's", async (lab) => {
  await lab.press("Leave one out");
  const scene = await lab.scene();
  const { points } = leaveOneOut(scene);
  const count = (holds) => String(points.filter(holds).length);
  assert.deepEqual(await lab.element.locator(".leads dd").allInnerTexts(), [
    String(
      errorsOf(
        scene,
        points.map(({ predicted }) => predicted),
      ),
    ),
    count(({ certifiedSafe }) => !certifiedSafe),
    count(({ spanBound }) => spanBound),
    count(({ xiAlphaBound }) => xiAlphaBound),
  ]);
  assert.equal(await lab.element.getAttribute("lens"), "leave-one-out");
  await lab.choose("Thresholds", "SVORIM");
  assert.match(await lab.text(".side"), /only for fixed-margin/);
});

pageTest("a selected point shows its span, the ball, the refit and each inequality", async (lab) => {
  await lab.set({ scene: STREET });
  await lab.press("Leave one out");
  await lab.click(0);
  // Point 0 is 2 from the line through the other margin vectors, and β = 1/2.
  assert.match(
    await lab.text(".side"),
    /S = 2.00, D = 6.18 Span bound counted β²S² = 1.00 ≥ 0.0261 .* ξα bound counted y\(g − b\) = 1.00 ≤/,
  );
  await lab.press("Share");
  await lab.press("Files");
  await lab.press("Figure as SVG, as text");
  await assertShows(lab, ".copyable", /Copy/);
  const svg = await lab.labelled("The file as text").inputValue();
  for (const text of ["S = 2.00", "D = 6.18", "without"])
    assert.ok(svg.toLowerCase().includes(text.toLowerCase()), text);
});

pageTest("a miss of the span bound is told, with the way to it", async (lab) => {
  await lab.choose("Example", "The span bound misses");
  await lab.press("Leave one out");
  assert.match(await lab.text(".side"), /assumptions fail here: .*no margin support vector/);
  await lab.press("Inspect");
  const [{ selected }, scene] = [await lab.state(), await lab.scene()];
  const { predicted, spanBound } = leaveOneOut(scene).points[selected];
  assert.ok(predicted !== scene.points[selected][2] && !spanBound);
});

pageTest("the core-set counts are the library's, and follow the slab settings", async (lab) => {
  await lab.press("Core sets");
  await lab.type("Mean slack Cn", "0.03");
  await lab.type("Cost of width C", "2");
  await lab.type("Tolerance ε", "0.0001");
  const scene = await lab.scene();
  assert.deepEqual(scene.slab, { C: 2, Cn: 0.03, epsilon: 0.0001 });
  const { coreSet, model, slabs } = twoStage(scene);
  const picture = await lab.picture();
  await lab.choose("Focus on", "fair and good");
  assert.notEqual(await lab.picture(), picture);
  const side = await lab.text(".side");
  for (const text of [
    `Core points ${coreSet.length} of 48`,
    `Misplaced ${errorsOf(scene, model.predictions)} (`,
    `fair ρ = ${slabs[2].rho.toPrecision(3)} Mean slack, and Cn 0.0300 = 0.0300`,
  ]) {
    assert.ok(side.includes(text), `${text} is not in: ${side}`);
  }
});

pageTest("heavy overlap fails plainly, and Repair mends it", async (lab) => {
  await lab.choose("Example", "Heavy overlap");
  await lab.press("Core sets");
  await assertShows(lab, ".notice", /Two stages fail here/);
  await lab.press("Repair");
  assert.match(await lab.text(".side"), /Agrees with the full fit 100%/);
});

const ODD_STATES = [
  ["no points", sceneOf([]), /no points yet/],
  [
    "one class",
    sceneOf([
      [0, 0, 0],
      [1, 1, 0],
    ]),
    /one class/,
  ],
  [
    "an empty class",
    sceneOf([
      [0, 0, 0],
      [1, 1, 2],
    ]),
    /“medium” has no points/,
  ],
  [
    "repeated points",
    sceneOf([
      [0, 0, 0],
      [0, 0, 0],
      [1, 1, 1],
    ]),
    /1 repeated point/,
  ],
  ["conflicting points", sceneOf([...STREET.points, [-1, 0, 1]]), /Conflict: points 1 and 7/],
  [
    "w = 0",
    sceneOf([
      [1, 1, 0],
      [-1, -1, 0],
      [1, -1, 1],
      [-1, 1, 1],
    ]),
    /w = 0/,
  ],
  [
    "an inseparable hard margin",
    sceneOf(
      [
        [0, 0, 0],
        [1, 0, 1],
        [2, 0, 0],
        [1, 5, 1],
      ],
      { C: "hard" },
    ),
    /points 1, 2 and 3 prove it/,
  ],
  ["crossed thresholds", example("crossed"), /Thresholds cross, so “medium” is never predicted/],
  ["an empty slab", { ...STREET, slab: { C: 100, Cn: 1 } }, /slab of “low” is empty/],
];

for (const [name, scene, notice] of ODD_STATES) {
  pageTest(`it explains ${name}, and no lens or activity shows a NaN`, async (lab) => {
    for (const [lens, activities] of [
      ["margins", ["guess", "trace", "table", "formulas"]],
      ["test", ["confusion", "grid", "rivals", "roc", "losses"]],
      ["leave-one-out", ["sweep"]],
      ["core-sets", ["growth", "compare", null]],
    ]) {
      for (const activity of activities) {
        await lab.set({ state: { version: 1, scene, lens, activity, selected: 0 } });
        assert.doesNotMatch(await lab.text(), /NaN|undefined|null|Infinity|solver failed/, `${lens}, ${activity}`);
      }
    }
    assert.match((await lab.notices()).join(" "), notice);
  });
}

pageTest("a way out of a notice works", async (lab) => {
  await lab.set({ scene: { ...example("fan"), C: "hard" } });
  await lab.press("Allow slack");
  assert.equal((await lab.model()).status, "optimal");
  assert.deepEqual(await lab.notices(), []);
});

pageTest("long work shows progress and no old numbers, and yields to the next edit", async (lab) => {
  const scene = bands({ n: 60_000, kernel: { type: "rbf", gamma: 2 } });
  await lab.ask((element, large) => void (element.scene = large), scene);
  await lab.find(".busy progress").waitFor();
  assert.equal(await lab.element.evaluate((element) => element.model), null);
  assert.match(await lab.find(".side").innerText(), /Margin width 2\/‖w‖\s+…[^]*solving…/);
  await lab.choose("Kernel", "Linear");
  assert.equal((await lab.model()).status, "optimal");
  await lab.press("Leave one out");
  assert.match(await lab.text(".messages"), /Leave one out takes at most 20,000 points, and there are 60,000/);
});
