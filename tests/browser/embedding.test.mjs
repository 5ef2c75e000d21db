import assert from "node:assert/strict";
import { EMBED, STREET, assertNear, assertShows, pageTest, server } from "../support/browser.mjs";
import { Driver } from "../support/driver.mjs";

const street = (attributes = "") =>
  `<margin-lab ${attributes}><script type="application/json">${JSON.stringify(STREET)}</script></margin-lab>`;

async function assertDraggable(lab) {
  await lab.drag(0, [0, 0]);
  assertNear((await lab.scene()).points[0], [0, 0, 0], 0.03);
  assertNear((await lab.model()).weights, [2, 0], 0.1);
}

const pixel = (lab, x, y) =>
  lab.ask(
    (element, at) => {
      const plot = element.shadowRoot.querySelector(".plot canvas");
      const [box, { x, y }] = [plot.getBoundingClientRect(), element.toClient(...at)];
      const ratio = plot.width / box.width;
      return [...plot.getContext("2d").getImageData((x - box.x) * ratio, (y - box.y) * ratio, 1, 1).data];
    },
    [x, y],
  );

pageTest(
  "attributes choose what is shown, and follow later changes",
  {
    html: `${EMBED}<margin-lab example="rings" lens="core-sets" layers="slabs, ruler" controls="C legend" theme="dark" locked></margin-lab>`,
  },
  async (lab) => {
    const { example, lens, layers, controls, theme } = await lab.state();
    assert.deepEqual(
      [example.id, lens, layers, controls, theme],
      ["rings", "core-sets", ["ruler", "slabs"], ["legend", "C"], "dark"],
    );
    const before = await lab.scene();
    await lab.drag(0, [0, 2]);
    await lab.keys("a", "Delete");
    assert.deepEqual(await lab.scene(), before);
    await lab.setAttributes({ example: "separable", lens: "margins" });
    assert.deepEqual([(await lab.scene()).C, (await lab.state()).lens], ["hard", "margins"]);
  },
);

pageTest(
  "a bad attribute or scene names its cause, and the scene stays",
  { html: EMBED + street('lens="x-ray"') },
  async (lab) => {
    await assertShows(lab, ".notice", /attribute lens must be one of/);
    for (const [attributes, message] of [
      [{ example: "nothing" }, /example must be one of/],
      [{ layers: "slabs fog" }, /attribute layers .* not "fog"/],
      [{ controls: "knob" }, /attribute controls/],
      [{ theme: "sepia" }, /attribute theme/],
      [{ view: "0 0 NaN 1" }, /attribute view/],
    ]) {
      await lab.setAttributes(attributes);
      await assertShows(lab, ".notice", message);
    }
    await assert.rejects(lab.set({ scene: { ...STREET, points: [[0, Infinity, 0]] } }), /points\[0\]/);
    await assertDraggable(lab);
  },
);

pageTest(
  "with no controls it is a clean figure at 320 px, themed by CSS",
  {
    viewport: { width: 320, height: 600 },
    html: `${EMBED}<style>body { margin: 0 }</style>${street('controls="none" layers="thresholds" style="--margin-lab-paper: rgb(1 2 3)"')}`,
  },
  async (lab, page) => {
    assert.equal(await lab.text(), "1 low 2 medium");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    assert.deepEqual(await pixel(lab, 2, 1.5), [1, 2, 3, 255]);
    const picture = await lab.picture();
    await lab.ask((element) => element.style.setProperty("--margin-lab-class-1", "hotpink"));
    await page.waitForFunction(
      (old) => document.querySelector("margin-lab").shadowRoot.querySelector("canvas").toDataURL() !== old,
      picture,
    );
    await assertDraggable(lab);
  },
);

pageTest(
  "it leaves its host alone",
  { html: `${EMBED}${street()}<div style="height: 3000px"></div>` },
  async (lab, page) => {
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.reload();
    const [address, over] = [page.url(), await lab.place([0, 1.5])];
    await page.mouse.move(...over);
    await page.mouse.wheel(0, 60);
    await page.waitForFunction(() => scrollY > 0);
    await page.evaluate(() => addEventListener("keydown", ({ key }) => (document.title += key)));
    await lab.keys("a");
    await page.waitForTimeout(400);
    await assertDraggable(lab);
    await lab.keys("ArrowUp");
    const host = await page.evaluate(() => [
      document.title,
      document.styleSheets.length,
      document.adoptedStyleSheets.length,
      localStorage.length,
      sessionStorage.length,
      document.cookie,
    ]);
    assert.deepEqual(host, ["Hosta", 0, 0, 0, 0, ""]);
    assert.equal(page.url(), address);
    assert.deepEqual(
      requests.filter((url) => !/(\.html|\.embed\.js|favicon\.ico)$/.test(url)),
      [],
    );
  },
);

pageTest(
  "ten stay independent, idle when unseen, with the script included twice",
  { html: EMBED + street().repeat(10) + EMBED },
  async (lab, page) => {
    const hasFit = () => page.locator("margin-lab").evaluateAll((all) => all.map((element) => element.model !== null));
    await assertDraggable(lab);
    assert.deepEqual((await hasFit()).slice(2), Array(8).fill(false));
    const last = new Driver(page, page, 9);
    await last.element.scrollIntoViewIfNeeded();
    await page.waitForFunction(() => document.querySelectorAll("margin-lab")[9].model);
    assert.deepEqual((await last.scene()).points, STREET.points);
    await page.waitForTimeout(600);
    const frames = await page.evaluate(async () => {
      let count = 0;
      window.requestAnimationFrame = () => count++;
      await new Promise((resolve) => setTimeout(resolve, 300));
      return count;
    });
    assert.equal(frames, 0);
  },
);

pageTest(
  "a moved element keeps its scene, and a scene may be set before the script loads",
  {
    html: `<margin-lab></margin-lab><script>document.querySelector("margin-lab").scene = ${JSON.stringify(STREET)}</script><section></section>${EMBED}`,
  },
  async (lab) => {
    await lab.ask((element) => document.querySelector("section").append(element));
    await assertDraggable(lab);
  },
);

pageTest("it works in a sandboxed iframe, where files are offered as text", async (_, page) => {
  await page.goto(
    server.page(
      `<iframe sandbox="allow-scripts" width="1200" height="680" src="${server.page(EMBED + street())}"></iframe>`,
    ),
  );
  const lab = new Driver(page, page.frameLocator("iframe"));
  await assertDraggable(lab);
  await lab.press("Share");
  await lab.press("Files");
  await lab.press("Scene as JSON, as text");
  assert.deepEqual(JSON.parse(await lab.labelled("The file as text").inputValue()), await lab.scene());
});

const policy = (scripts) => ({
  "content-security-policy": `default-src 'none'; img-src 'self'; script-src 'self' ${scripts}`,
});
const countViolations = (page) =>
  page.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) => (document.title += ` ${event.violatedDirective}`)),
  );

pageTest(
  "it works under a strict CSP, with no violation",
  { html: EMBED + street(), headers: policy("'wasm-unsafe-eval'"), before: countViolations },
  async (lab, page) => {
    await assertDraggable(lab);
    for (const name of ["Formulas", "Step through", "Beat the solver", "Share"]) await lab.press(name);
    assert.match(await lab.shared("Link"), /courses\/ml\/#v1\./);
    assert.equal(await lab.find(".body").evaluate((body) => getComputedStyle(body).display), "flex");
    assert.equal(await page.title(), "Host");
  },
);

const BLOCKED = { html: EMBED + street(), headers: policy(""), logged: /settings blocked WebAssembly/ };
pageTest("it says so when WebAssembly is blocked", BLOCKED, async (lab) => {
  assert.match(await lab.text(), /needs WebAssembly, which is blocked/);
});

const DECK = `<link rel="stylesheet" href="/reveal/reveal.css"><script src="/reveal/reveal.js"></script>${EMBED}
  <div class="reveal"><div class="slides"><section>${street('controls="none"')}</section><section>Next</section></div></div>
  <script>Reveal.initialize({ width: 1600, height: 900, transition: "none" })</script>`;

pageTest(
  "on a scaled reveal.js slide, arrows move the point and PageDown the slide",
  { html: DECK },
  async (lab, page) => {
    await page.locator(".reveal.ready").waitFor();
    assert.ok((await page.evaluate("Reveal.getScale()")) < 0.9);
    await assertDraggable(lab);
    const [x] = (await lab.scene()).points[0];
    await lab.keys("ArrowRight");
    assert.ok((await lab.scene()).points[0][0] > x);
    assert.equal(await page.evaluate("Reveal.getIndices().h"), 0);
    await lab.keys("PageDown");
    assert.equal(await page.evaluate("Reveal.getIndices().h"), 1);
  },
);

/** Makes the next draw trap, from inside the module, by way of a function that it imports. */
const trapOnce = () => {
  const { clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = () => {
    CanvasRenderingContext2D.prototype.clearRect = clearRect;
    document.title = "trapped";
    throw new WebAssembly.RuntimeError("unreachable");
  };
};

pageTest(
  "after a trap, it and its neighbour go on with their scenes",
  { html: EMBED + street('controls="none"').repeat(2) },
  async (lab, page) => {
    const neighbour = new Driver(page, page, 1);
    await neighbour.settled();
    await lab.ask(trapOnce);
    await assertDraggable(lab);
    assert.equal(await page.title(), "trapped");
    await neighbour.element.scrollIntoViewIfNeeded();
    await assertDraggable(neighbour);
  },
);

pageTest("every figure of the course page is solved", { url: `${server.site}course.html` }, async (_, page) => {
  for (let index = 0; index < 5; index++) {
    const lab = new Driver(page, page, index);
    assert.equal((await lab.model()).status, "optimal");
    assert.equal(await lab.element.locator(".notice.error").count(), 0);
  }
});

pageTest("what the embed lacks is refused by name, and its snippet takes the full script", async (lab, page) => {
  await lab.press("Test");
  await lab.press("ROC curves");
  await lab.press("Share");
  const snippet = await lab.shared("Element");
  await page.goto(server.page(snippet));
  assert.match(await lab.text(".drawer"), /ROC curves/);
  await page.goto(server.page(snippet.replace(".full.js", ".embed.js")));
  await assertShows(lab, ".notice", /activity is "roc", which needs margin-lab.full.js/);
  await assert.rejects(lab.set({ lesson: "imbalance" }), /needs margin-lab.full.js/);
  await lab.press("Test");
  assert.match(await lab.text(".answer"), /Training error.*Test error/);
});
