// Firefox's driver sends a double click as two single ones.
import assert from "node:assert/strict";
import { pageTest } from "../support/browser.mjs";

pageTest("a double click on Next goes one step, and answers nothing", async (lab, page) => {
  await lab.set({ lesson: "support-vectors" });
  for (const step of [2, 3, 4]) {
    await lab.button("Next").dblclick({ delay: 40 });
    assert.match(await lab.text(".lesson"), new RegExp(`Step ${step} of 4`));
    assert.equal(await lab.text(".feedback"), "");
    await page.mouse.move(0, 0);
  }
});

pageTest("a double click on Remove removes one class, and one on Zoom in still counts twice", async (lab) => {
  await lab.press("Edit classes");
  await lab.button("Remove fair").dblclick();
  assert.deepEqual((await lab.scene()).classes, ["poor", "good", "excellent"]);
  await lab.button("Move good up").dblclick({ delay: 40 });
  assert.deepEqual((await lab.scene()).classes, ["good", "poor", "excellent"]);
  const [scene, { view }] = [await lab.scene(), await lab.state()];
  await lab.button("Close").dblclick({ delay: 40 });
  assert.deepEqual(await lab.scene(), scene);
  await lab.button("Zoom in").dblclick();
  assert.equal((await lab.state()).view.extent[0], view.extent[0] / 1.25 / 1.25);
});

pageTest("a double click that ends a lesson adds no point", async (lab) => {
  const scene = await lab.scene();
  await lab.set({ lesson: { version: 1, title: "Short", steps: [{ text: "Look.", setup: { example: "overlap" } }] } });
  while (await lab.element.locator(".lesson").count()) {
    await lab.element.locator(".lesson .buttons button").last().dblclick({ delay: 40 });
    await lab.settled();
  }
  assert.deepEqual(await lab.scene(), scene);
});
