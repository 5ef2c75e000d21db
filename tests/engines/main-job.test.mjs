// The main job in the two engines that the other tests do not use: edit, fit, import, share and reopen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, init } from "../../dist/margin-lab.js";
import { launch } from "../support/driver.mjs";
import { serve } from "../support/server.mjs";
import { eventually } from "../support/waiting.mjs";
import { openWebKit } from "../support/webkit.mjs";

await init();

async function openFirefox() {
  const browser = await launch();
  return Object.assign(await browser.newPage(), { close: () => browser.close() });
}

/** Real input, through no more than both drivers have. */
function handsOn(page) {
  const ask = (work, argument = null) =>
    page.evaluate(
      new Function(
        "argument",
        `const lab = document.querySelector("margin-lab");
        return lab.settled().then(() => (${work})(lab, argument));`,
      ),
      argument,
    );
  async function drag(from, ...path) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    for (const { x, y } of path) await page.mouse.move(x, y);
    await page.mouse.up();
  }
  const centreOf = (lab, [selector, name]) => {
    const named = (one) => new RegExp(name).test(one.getAttribute("aria-label") ?? one.textContent.trim());
    const found = [...lab.shadowRoot.querySelectorAll(selector)].findLast((one) => one.offsetWidth > 0 && named(one));
    if (!found) throw new Error(`There is no ${selector} named ${name}.`);
    found.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = found.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  return {
    ask,
    drag,
    scene: () => ask((lab) => lab.scene),
    place: (position) => ask((lab, [x, y]) => lab.toClient(x, y), position),
    press: async (name, selector = "button") => drag(await eventually(() => ask(centreOf, [selector, name]))),
  };
}

/** The shares of the plot that are dark, and that have a hue. */
function paint(lab) {
  const canvas = lab.shadowRoot.querySelector(".plot canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let [dark, coloured] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const channels = [data[at], data[at + 1], data[at + 2]];
    dark += Math.max(...channels) < 60;
    coloured += Math.max(...channels) - Math.min(...channels) > 40;
  }
  return { dark: (4 * dark) / data.length, coloured: (4 * coloured) / data.length };
}

for (const [name, open] of Object.entries({ Firefox: openFirefox, WebKit: openWebKit })) {
  test(`the main job in ${name}`, { timeout: 300_000 }, async (context) => {
    const server = await serve();
    context.after(server.close);
    const page = await open();
    context.after(() => page.close());
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.goto(server.site);
    const { ask, drag, scene, place, press } = handsOn(page);
    async function assertSolved(check) {
      await eventually(async () => check(await scene()));
      const [shown, exact] = [await ask((lab) => lab.model), fit(await scene())];
      assert.equal(shown.status, "optimal");
      assert.ok(Math.abs(shown.objective.primal / exact.objective.primal - 1) < 1e-6);
    }
    await assertSolved(({ classes }) => assert.equal(classes.length, 4));
    const { dark, coloured } = await ask(paint);
    assert.ok(dark < 0.1 && coloured > 0.003, `${dark} dark, ${coloured} coloured`);

    await press("^Data$");
    await ask((lab) => {
      const box = lab.shadowRoot.querySelector("dialog textarea");
      box.value = "Größe;dose;grade\n0;0;low\n1,5;4;low\n5;0;high\n6;4;high";
      box.dispatchEvent(new Event("input"));
    });
    await press("^Read the text$");
    await press("^Import 4 points$");
    await assertSolved(({ axes }) => assert.deepEqual(axes, ["Größe", "dose"]));

    await drag(await place([2, 2]));
    await assertSolved(({ points }) => assert.equal(points.length, 5));
    await drag(await place([5, 0]), await place([4.5, 0.5]), await place([4, 1]));
    await assertSolved(({ points }) => assert.deepEqual(points[2].map(Math.round), [4, 1, 1]));
    await page.keyboard.press("Delete");
    await assertSolved(({ points }) => assert.equal(points.length, 4));
    await press("^Undo");
    await assertSolved(({ points }) => assert.equal(points.length, 5));

    for (const lens of ["Kernel", "Test", "Leave one out", "Core sets"]) {
      await press(`^${lens}`);
      await eventually(async () =>
        assert.equal(await ask((lab) => lab.state.lens), lens.toLowerCase().replaceAll(" ", "-")),
      );
    }

    const shared = await scene();
    await press("^Share$");
    const link = await eventually(
      async () => new URL(await ask((lab) => lab.shadowRoot.querySelector("dialog textarea").value)),
    );
    // Under another name the site has no autosave to open instead.
    await page.goto(link.href.replace("127.0.0.1", "localhost"));
    await assertSolved((opened) => assert.deepEqual(opened, shared));
  });
}
