import assert from "node:assert/strict";
import { example } from "../../dist/margin-lab.js";
import { STREET, pageTest, sceneOf } from "../support/browser.mjs";
import { bands } from "../support/scenes.mjs";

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
