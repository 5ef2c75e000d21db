import assert from "node:assert/strict";
import { EMBED, pageTest } from "../support/browser.mjs";

/** Keeps the module's memory in view, which the embed does not expose. */
const watchMemory = (page) =>
  page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...given) => {
      const instance = await instantiate(...given);
      window.memory = instance.exports.memory;
      return instance;
    };
  });

pageTest(
  "removed elements leave no object, listener or WebAssembly memory",
  { html: `${EMBED}<main></main>`, before: watchMemory },
  async (_, page) => {
    const session = await page.context().newCDPSession(page);
    const churn = async () => {
      await page.evaluate(async () => {
        window.removed = [];
        for (let round = 0; round < 12; round++) {
          const lab = document.body.appendChild(document.createElement("margin-lab"));
          lab.setAttribute("example", "heavy-overlap");
          await lab.settled();
          document.querySelector("main").append(lab);
          await lab.settled();
          lab.remove();
          window.removed.push(new WeakRef(lab));
        }
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 100)));
      });
      await session.send("HeapProfiler.collectGarbage");
      const { jsEventListeners } = await session.send("Memory.getDOMCounters");
      const left = await page.evaluate(() => ({
        alive: window.removed.filter((lab) => lab.deref()).length,
        bytes: window.memory.buffer.byteLength,
      }));
      return { jsEventListeners, ...left };
    };
    const first = await churn();
    assert.deepEqual(await churn(), { ...first, alive: 0 });
  },
);
