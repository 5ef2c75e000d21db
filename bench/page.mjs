// Drags a support vector in headless Chromium, and counts `solved` events against the moves that a blank page takes.
import { assertOptimal } from "../tests/support/optimality.mjs";
import { Driver, launch } from "../tests/support/driver.mjs";
import { bands } from "../tests/support/scenes.mjs";
import { serve } from "../tests/support/server.mjs";
import { digits, table, verdict } from "./timing.mjs";

const MOVES = 240;
const TEST_POINTS = 2000;
const RBF = { type: "rbf", gamma: 0.5 };
const TASKS = [
  ["margins", 2000, RBF, 0.75],
  ["margins", 20_000, { type: "linear" }, 0.4],
  ["kernel", 500, RBF, 0.75],
  ["test", 500, RBF, 0.75],
  ["core-sets", 500, { type: "linear" }, 0.75],
  ["leave-one-out", 200, { type: "linear" }, 0.75],
];

/** Events a second, while the pointer goes round a circle in steps of three pixels. */
async function rate(page, event, [x, y]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.evaluate((name) => {
    window.times = [];
    window.addEventListener(name, (window.note ??= () => window.times.push(performance.now())));
  }, event);
  // While a button is down, Playwright's own move also runs two scripts in the page, to watch for drag and drop.
  const browser = await page.context().newCDPSession(page);
  for (let move = 1; move <= MOVES; move++) {
    const at = { x: x + 30 * Math.sin(move / 10), y: y + 30 * (1 - Math.cos(move / 10)) };
    await browser.send("Input.dispatchMouseEvent", { type: "mouseMoved", button: "left", buttons: 1, ...at });
  }
  await browser.detach();
  await page.mouse.up();
  const times = await page.evaluate(() => window.times);
  return (1000 * (times.length - 1)) / (times.at(-1) - times[0]);
}

export async function measure() {
  const [server, browser] = [await serve(), await launch()];
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const embed = server.page(`<script src="${server.site}margin-lab.embed.js"></script><margin-lab></margin-lab>`);
  const row = table("script", "lens", "points", "kernel", "solved a second", "blank page", "share", "target");
  for (const [script, address] of [
    ["site", server.site],
    ["embed", embed],
  ]) {
    for (const [lens, n, kernel, target] of TASKS) {
      await page.goto("about:blank");
      const blank = await rate(page, "pointermove", [400, 300]);
      await page.goto(address);
      const [lab, scene] = [new Driver(page), bands({ n, kernel })];
      if (lens === "test") scene.test = bands({ n: TEST_POINTS, seed: 2 }).points;
      await lab.set({ state: { version: 1, scene, lens } });
      const { point } = (await lab.model()).multipliers.find(({ value }) => value < scene.C);
      const solved = await rate(page, "solved", await lab.place(point));
      assertOptimal(await lab.scene(), await lab.model());
      const share = solved / blank;
      row(
        script,
        lens,
        digits(n),
        kernel.type,
        digits(solved),
        digits(blank),
        share.toFixed(2),
        `${target}, ${verdict(share >= target)}`,
      );
    }
  }
  await browser.close();
  server.close();
}
