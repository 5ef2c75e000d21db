// One browser and server for a test file, and a fresh profile for each test.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { init } from "../../dist/margin-lab.js";
import { Driver, launch } from "./driver.mjs";
import { serve } from "./server.mjs";

await init();
export const server = await serve();
// A test's page is mostly gone before optimised code would have paid for its compiling.
const browser = await launch(["--js-flags=--wasm-tiering-budget=200000000 --no-maglev"]);
after(async () => {
  await browser.close();
  server.close();
});

export const EMBED = `<script src="${server.site}margin-lab.embed.js"></script>`;

/**
 * A test in a page. It opens the site, unless `html` gives a host page's body, and it fails on any uncaught error.
 * `logged` matches what a browser logs by itself and Playwright takes for one. The other options are Playwright's, for the profile.
 */
export function pageTest(name, options, work) {
  if (!work) return pageTest(name, {}, options);
  const { html, headers, url, before, logged, ...profile } = options;
  test(name, { timeout: 180_000 }, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...profile });
    try {
      const [page, errors] = [await context.newPage(), []];
      page.setDefaultTimeout(30_000);
      page.on("pageerror", (error) => logged?.test(error.message) || errors.push(error.message));
      await before?.(page);
      await page.goto(url ?? (html ? server.page(html, headers) : server.site));
      const lab = new Driver(page);
      if (!url && !html) await lab.settled();
      await work(lab, page);
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  });
}

export function assertNear(got, want, tolerance = 1e-7) {
  const [gots, wants] = [[got].flat(2), [want].flat(2)];
  assert.equal(gots.length, wants.length);
  const isNear = (value, index) => Math.abs(value - wants[index]) <= tolerance * Math.max(1, Math.abs(wants[index]));
  assert.ok(gots.every(isNear), `${gots} is not near ${wants}`);
}

/** Waits until a part shows this text, and fails with what it does show. */
export async function assertShows(lab, selector, pattern) {
  await lab.element
    .locator(selector, { hasText: pattern })
    .first()
    .waitFor({ state: "attached", timeout: 10_000 })
    .catch(async () => assert.match(await lab.text(selector), pattern));
}

export const sceneOf = (points, settings = {}) => ({
  version: 1,
  classes: ["low", "medium", "high"].slice(0, Math.max(2, ...points.map((point) => point[2] + 1))),
  points,
  kernel: { type: "linear" },
  C: 10,
  ...settings,
});

/** Its optimum is w = (1, 0) and b = 0, held by points 0, 3 and 4 with multipliers 1/2, 1/4 and 1/4. */
export const STREET = sceneOf([
  [-1, 0, 0],
  [-2.5, 1.5, 0],
  [-3, -1, 0],
  [1, 1, 1],
  [1, -1, 1],
  [3, 0.5, 1],
]);
