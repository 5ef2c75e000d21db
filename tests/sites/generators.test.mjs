// Builds each recipe of docs/embedding.md with the real generator, and works the element in the result.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { generator, inPython } from "../../scripts/setup-hosts.mjs";
import { Driver, launch } from "../support/driver.mjs";
import { scratchFolder } from "../support/folders.mjs";
import { serve } from "../support/server.mjs";

const SCRIPT = readFileSync(new URL("../../dist/margin-lab.embed.js", import.meta.url));
/** Its names are what Markdown would take for emphasis and quotation marks. */
const SCENE = {
  version: 1,
  classes: ["*low* -- é", "__high__"],
  points: [
    [-1, 0, 0],
    [-2, 2, 0],
    [1, 1, 1],
    [2, -1, 1],
  ],
  kernel: { type: "linear" },
  C: 10,
};
const ELEMENT = `<div>
<margin-lab controls="classes C results">
<script type="application/json">${JSON.stringify(SCENE)}</script>
</margin-lab>
</div>`;
const CHAPTER = `# Margins\n\nBefore.\n\n${ELEMENT}\n\nAfter.\n`;

const SITES = {
  MkDocs: {
    command: [inPython("mkdocs"), "build", "--strict"],
    page: "site/week/margins/",
    files: {
      "mkdocs.yml":
        "site_name: Course\ntheme: {name: mkdocs, highlightjs: false}\nextra_javascript: [margin-lab.embed.js]\n",
      "docs/margin-lab.embed.js": SCRIPT,
      "docs/index.md": "# Start\n",
      "docs/week/margins.md": CHAPTER,
      "docs/week/next.md": "# Next\n",
    },
  },
  mdBook: {
    command: [...generator("mdbook"), "build"],
    page: "book/week/margins.html",
    files: {
      "book.toml": '[output.html]\nadditional-js = ["margin-lab.embed.js"]\n',
      "margin-lab.embed.js": SCRIPT,
      "src/SUMMARY.md": "- [Start](start.md)\n- [Margins](week/margins.md)\n- [Next](next.md)\n",
      "src/week/margins.md": CHAPTER,
    },
  },
  Quarto: {
    command: [...generator("quarto"), "render", "--quiet"],
    page: "_site/week/margins.html",
    files: {
      "_quarto.yml": "project:\n  type: website\n",
      "margin-lab.embed.js": SCRIPT,
      "week/margins.qmd": `# Margins\n\n\`\`\`{=html}\n<script src="/margin-lab.embed.js"></script>\n${ELEMENT}\n\`\`\`\n`,
    },
  },
};

const browser = await launch();
after(() => browser.close());

for (const [name, { command, page: path, files }] of Object.entries(SITES)) {
  test(`in ${name}, it shows its scene, fills the column and keeps its keys`, { timeout: 240_000 }, async (context) => {
    const folder = scratchFolder(files);
    execFileSync(command[0], command.slice(1), { cwd: folder, stdio: "pipe" });
    const server = await serve({ "/course/": `${pathToFileURL(folder).href}/` });
    context.after(server.close);
    const page = await browser.newPage({ viewport: { width: 1280, height: 1100 } });
    await page.route(
      (url) => url.origin !== server.origin,
      (route) => route.abort(),
    );
    const address = `${server.origin}/course/${path}`;
    await page.goto(address);

    const lab = new Driver(page);
    assert.deepEqual((await lab.scene()).classes, SCENE.classes);
    assert.ok((await lab.element.boundingBox()).width > 600);

    // These hosts turn the page on an arrow.
    await lab.click(0);
    await lab.keys("Enter", "ArrowRight", "ArrowRight", "Enter");
    assert.ok((await lab.scene()).points[0][0] > -1);
    await lab.element.getByRole("slider").first().press("ArrowLeft");
    assert.ok((await lab.scene()).C < 10);
    // On these letters, outside a box, they turn the page or open their search.
    await lab.press("Edit classes");
    await lab.type("Name of class 1", "nps");
    assert.deepEqual([(await lab.scene()).classes[0], page.url()], ["nps", address]);
    await page.close();
  });
}
