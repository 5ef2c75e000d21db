// No work is lost: across tabs, reloads, links, Back and a full storage.
import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { EMBED, STREET, assertShows, pageTest, server } from "../support/browser.mjs";
import { Driver } from "../support/driver.mjs";

const LINK = `${server.site}#v1.${deflateSync(JSON.stringify({ state: { version: 1, scene: STREET } })).toString("base64url")}`;
// prettier-ignore
const EMPTY_PLACES = [[-5, 2.5], [-5, 1.5], [5, -2.5]];

const countOf = async (lab) => (await lab.scene()).points.length;
const untilCount = (page, count) =>
  page.waitForFunction((wanted) => document.querySelector("margin-lab").scene?.points.length === wanted, count);
const untilKept = (page, title) =>
  page.waitForFunction((text) => Object.values(localStorage).some((value) => value.includes(text)), title);

async function newTab(page, address = server.site) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  const lab = new Driver(tab);
  await lab.settled();
  return [lab, tab];
}

async function recentTitles(lab) {
  await lab.press("Data");
  return lab.element.locator(".recent b").allInnerTexts();
}

pageTest("looking in one tab never overwrites the edits of another", async (lab, page) => {
  const [looker, other] = await newTab(page);
  await page.bringToFront();
  for (const place of EMPTY_PLACES) await lab.click(place);
  await untilKept(page, "51 points");
  await other.bringToFront();
  await looker.press("Zoom in");
  await looker.press("Test");
  await other.reload();
  assert.equal(await countOf(looker), 51);
  await page.bringToFront();
  await page.reload();
  assert.equal(await countOf(lab), 51);
});

pageTest("two edited tabs each get their own back, and both are under Data", async (lab, page) => {
  await lab.click(EMPTY_PLACES[0]);
  await untilKept(page, "49 points");
  const [second, other] = await newTab(page);
  for (const place of EMPTY_PLACES.slice(1)) await second.click(place);
  await other.reload();
  await page.bringToFront();
  await page.reload();
  assert.deepEqual([await countOf(lab), await countOf(second)], [49, 51]);
  await other.close();
  assert.deepEqual(
    (await recentTitles(lab)).map((title) => parseInt(title)),
    [51, 49],
  );
  await lab.press(/^51 points/);
  assert.equal(await countOf(lab), 51);
  await page.goBack();
  await untilCount(page, 49);
});

pageTest("after a reload there is nothing to undo, and a scene that an example replaced is kept", async (lab, page) => {
  await lab.click(EMPTY_PLACES[0]);
  await lab.choose("Example", "Overlap");
  await page.reload();
  await lab.settled();
  assert.equal(await lab.button("Undo").isDisabled(), true);
  await lab.find(".plot canvas").press("Control+z");
  assert.equal((await lab.state()).example.id, "overlap");
  assert.deepEqual(await recentTitles(lab), ["49 points: poor, fair, good, excellent"]);
});

for (const attribute of ["", "locked"]) {
  pageTest(
    `Ctrl+Z does not take back a scene that the page set: ${attribute || "unlocked"}`,
    { html: `${EMBED}<margin-lab ${attribute}></margin-lab>` },
    async (lab) => {
      await lab.set({ scene: STREET });
      await lab.type("Cost of slack C", "2");
      for (let presses = 0; presses < 2; presses++) await lab.find(".plot canvas").press("Control+z");
      const { points, C } = await lab.scene();
      assert.deepEqual([points, C], [STREET.points, STREET.C]);
    },
  );
}

pageTest("a locked element takes no other scene", { html: `${EMBED}<margin-lab locked></margin-lab>` }, async (lab) => {
  await lab.set({ scene: STREET });
  await lab.press("Data");
  assert.match(await lab.text("dialog"), /points are locked/);
  assert.equal(await lab.element.locator("textarea, [type=file], .header select").count(), 0);
  await lab.find(".plot").evaluate(
    (plot, text) => {
      const data = new DataTransfer();
      data.setData("text/plain", text);
      data.items.add(new File([text], "scene.json"));
      plot.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData: data }));
      plot.dispatchEvent(new DragEvent("drop", { dataTransfer: data, bubbles: true }));
    },
    JSON.stringify({ ...STREET, points: [] }),
  );
  await lab.press("Close");
  assert.deepEqual((await lab.scene()).points, STREET.points);
});

pageTest("edits in a tab that a link opened outlive the tab, and the next visit says where", async (lab, page) => {
  const [visitor, tab] = await newTab(page, LINK);
  await visitor.click([2, 1.2]);
  await tab.goto("about:blank");
  await tab.close();
  await page.reload();
  assert.equal(await countOf(lab), 48);
  await assertShows(lab, ".notice", /edits to a shared scene are kept under Data/);
  await lab.press("Data");
  await lab.press(/^7 points: low, medium/);
  assert.equal(await countOf(lab), 7);
});

pageTest("Back and Forward bring each scene, with its edits", async (lab, page) => {
  await lab.click(EMPTY_PLACES[0]);
  await page.evaluate((address) => void (location.href = address), LINK);
  await untilCount(page, 6);
  await lab.click([2, 1.2]);
  await page.goBack();
  await untilCount(page, 49);
  await page.goForward();
  await untilCount(page, 7);
  await page.reload();
  assert.equal(await countOf(lab), 7);
});

pageTest("with storage full the warning stays until saving resumes", async (lab, page) => {
  await page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size > 0;) {
      try {
        localStorage.setItem(`filler ${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  const warning = lab.element.locator(".notice", { hasText: "not saved" });
  await lab.click(EMPTY_PLACES[0]);
  await warning.waitFor();
  await lab.click(EMPTY_PLACES[1]);
  assert.equal(await warning.count(), 1);
  const asksFirst = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await asksFirst(), true);
  await page.evaluate(() => localStorage.clear());
  await lab.click(EMPTY_PLACES[2]);
  await warning.waitFor({ state: "detached" });
  assert.equal(await asksFirst(), false);
  await page.reload();
  assert.equal(await countOf(lab), 51);
});

pageTest("the pin stays through a new sample, its size, its noise and raw units", async (lab) => {
  await lab.press("Pin as a ghost");
  const { pinned } = await lab.state();
  await lab.find("details.card summary").click();
  await lab.press("New sample");
  await lab.type("Noise", "0.2");
  await lab.type("Points", "60");
  assert.deepEqual((await lab.state()).pinned, pinned);
  await lab.choose("Example", "Auto MPG: cylinders");
  await lab.press("Undo");
  assert.deepEqual((await lab.state()).pinned, pinned);
  await lab.press("Redo");
  await lab.press("Pin as a ghost");
  await lab.press("Use raw units");
  const state = await lab.state();
  assert.notDeepEqual(state.pinned.frame, state.scene.frame);
});
