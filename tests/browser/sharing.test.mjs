import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { STREET, assertShows, pageTest, server } from "../support/browser.mjs";
import { Driver } from "../support/driver.mjs";
import { bands } from "../support/scenes.mjs";

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8").trim();
const linkTo = (content) => `${server.site}#v1.${deflateSync(content).toString("base64url")}`;

async function visit(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
}

/** Changes the lens, the layers, the view and the selection, and opens Share with some controls hidden. */
async function prepare(lab) {
  await lab.set({ scene: { ...STREET, classes: ["</script><!--", "ü\u2028'\""] } });
  await lab.press("Leave one out");
  await lab.press("Regions");
  await lab.press("Zoom out");
  const state = await lab.state();
  await lab.press("Share");
  await lab.choose("Controls on show", "Only C and the results");
  await lab.tick("Lock the points");
  return { ...state, controls: ["C", "results"], locked: true };
}

pageTest("a link restores exactly what was on show, and leaves the visitor's own work alone", async (lab, page) => {
  const shared = await prepare(lab);
  const link = await lab.shared("Link");
  assert.deepEqual(
    await lab.find(".preview margin-lab").evaluate((preview) => preview.settled().then(() => preview.state)),
    shared,
  );
  await lab.press("Close");
  await lab.choose("Example", "Overlap");
  const own = await lab.state();
  await visit(page, link);
  assert.deepEqual(await lab.state(), shared);
  assert.equal(await lab.element.locator(".header").count(), 0);

  await lab.type("Cost of slack C", "7");
  await page.waitForFunction(() => location.hash === "");
  await page.reload();
  assert.equal((await lab.scene()).C, 7);
  await visit(page, server.site);
  assert.deepEqual(await lab.state(), own);
});

pageTest("the site survives a reload at once, even in a lesson", async (lab, page) => {
  await lab.click([0, 2]);
  const state = await lab.state();
  await lab.set({ lesson: "slack" });
  await page.reload();
  assert.match(await lab.text(".lesson"), /Slack and C/);
  await lab.press("Leave the lesson");
  assert.deepEqual(await lab.state(), state);
});

pageTest("a link and an autosave of format 1 open whole", async (lab, page) => {
  const saved = fixture("autosave-v1.json");
  await lab.ask((_, content) => localStorage.setItem("margin-lab", content), saved);
  await page.reload();
  assert.deepEqual(await lab.state(), JSON.parse(saved).state);
  await page.evaluate(() => localStorage.clear());
  await visit(page, `${server.site}#${fixture("link-v1.txt")}`);
  assert.deepEqual(await lab.state(), JSON.parse(saved).state);
});

pageTest("an autosave that cannot be opened is told of and kept", async (lab, page) => {
  const later = JSON.stringify({ state: { version: 2 } });
  await lab.ask((_, content) => localStorage.setItem("margin-lab", content), later);
  await page.reload();
  await assertShows(lab, ".notice", /last scene could not be opened. state.version is 2/);
  assert.equal(await page.evaluate(() => localStorage.getItem("margin-lab-unread")), later);
});

pageTest("a bad link names its cause, and the scene stays", async (lab, page) => {
  await lab.set({ scene: STREET });
  const state = await lab.state();
  for (const [link, message] of [
    [linkTo(JSON.stringify({ state })).slice(0, -20), /cut off/],
    [linkTo(" ".repeat(40e6)), /inflates to more than 4 MB/],
    [`${server.site}#v2.abc`, /later version/],
    [linkTo("null"), /state must be an object/],
    [linkTo(JSON.stringify({ state: { ...state, lens: "x-ray" } })), /state.lens must be one of/],
    [linkTo(JSON.stringify({ state: { ...state, scene: { ...STREET, C: 0 } } })), /state.scene: C must be/],
    [linkTo(JSON.stringify({ state: { ...state, lens: "core-sets" }, lesson: "nonsense" })), /lesson must be one of/],
  ]) {
    await page.evaluate((address) => void (location.href = address), link);
    await assertShows(lab, ".notice", message);
    assert.deepEqual(await lab.state(), state);
  }
});

pageTest("it says when a scene is too big for a link, and links a large example by its recipe", async (lab, page) => {
  await lab.set({ scene: bands({ n: 4000 }) });
  await lab.press("Share");
  await assertShows(lab, "dialog .notice", /too big for a link/);
  await lab.press("Close");
  await lab.choose("Example", "100,000 points");
  await lab.press("Share");
  await visit(page, await lab.shared("Link"));
  assert.equal(await lab.ask((element) => element.model.scores.length), 100_000);
});

pageTest("the element snippet shows the same in another page", async (lab, page) => {
  const shared = await prepare(lab);
  await page.goto(server.page(await lab.shared("Element")));
  assert.deepEqual(await lab.state(), shared);
});

pageTest("the iframe snippet shows the same, and fits its frame to its height", async (lab, page) => {
  const shared = await prepare(lab);
  await page.goto(server.page(await lab.shared("Iframe")));
  const framed = new Driver(page, page.frameLocator("iframe"));
  assert.deepEqual(await framed.state(), shared);
  const height = await framed.ask((element) => Math.ceil(element.getBoundingClientRect().height));
  await page.locator(`iframe[height="${height}"]`).waitFor();
});

pageTest("one HTML file works from disk with no request, and can save itself again", async (lab, page) => {
  const folder = mkdtempSync(join(tmpdir(), "margin-lab-"));
  try {
    await lab.set({ scene: { ...STREET, classes: ["</script><!--", "ü"] } });
    const state = await lab.state();
    const requests = [];
    for (const name of ["first.html", "second.html"]) {
      await lab.press("Share");
      await lab.press("Files");
      writeFileSync(join(folder, name), await lab.download("One HTML file"));
      page.on("request", (request) => requests.push(request.url()));
      await page.goto(pathToFileURL(join(folder, name)).href);
      assert.deepEqual(await lab.state(), state);
    }
    assert.deepEqual(
      requests.filter((url) => !/^(blob:|file:.*\.html$)/.test(url)),
      [],
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
});
