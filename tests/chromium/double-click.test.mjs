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
