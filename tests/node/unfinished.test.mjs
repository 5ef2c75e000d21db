// A fit that is out of reach names its cause, and the page offers a change that gives one.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as lab from "../../dist/margin-lab.js";
import { assertOptimal } from "../support/optimality.mjs";
import { bands } from "../support/scenes.mjs";
import { act, showing, www } from "../support/workspace.mjs";

await lab.init();

const polynomial = (gamma, degree) => ({ type: "polynomial", gamma, coef0: 1, degree });
const inPrices = (scene) => ({ ...scene, points: scene.points.map(([x, y, rank]) => [1e5 * (x + 4), 10 * y, rank]) });

const CASES = [
  ["degree 7 with a huge gamma", bands({ n: 200, kernel: polynomial(100, 7) }), "too-few-digits", /^Set gamma/],
  ["a cubic on raw units", inPrices(bands({ n: 200, kernel: polynomial(0.5, 3) })), "too-few-digits", /^Standardise/],
  [
    "a hard margin with a wide kernel",
    bands({ n: 200, C: "hard", kernel: { type: "rbf", gamma: 0.01 } }),
    "too-few-digits",
    /^Set C/,
  ],
  [
    "RBF on raw units, where each point is alone",
    inPrices(bands({ n: 3100, k: 2, kernel: { type: "rbf", gamma: 0.5 } })),
    "too-many-margin-vectors",
    /^Standardise/,
  ],
];

for (const [name, scene, cause, label] of CASES) {
  test(`${name} has the cause ${cause}, and a remedy that works`, () => {
    const workspace = showing({ scene });
    const { model } = workspace.runner;
    assert.deepEqual([model.status, model.cause, workspace.facts.status], ["unfinished", cause, "unfinished"]);
    assert.match(workspace.notices[0].text, cause === "too-few-digits" ? /rounding/ : /over 3,000 points/);
    const remedy = workspace.remedyFor(workspace.notices[0]);
    assert.match(remedy.label, label);

    const mended = www.unpackScene(act(workspace, remedy.edit).document.scene);
    assert.equal(workspace.runner.report.fit.state, "ready");
    assert.equal(lab.fit(mended).cause, null);
    assertOptimal(mended, lab.fit(mended));
    assert.ok(workspace.display.state.view.extent.every((length) => length > 1 && length < 100));
  });
}
