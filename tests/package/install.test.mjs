// Installs the package outside the checkout, as its users do. With INSTALL_FROM=git it builds the last commit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Driver, launch } from "../support/driver.mjs";
import { serve } from "../support/server.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));

const SOLVE = `import "margin-lab/embed";
import "margin-lab/full";
import { fit, init } from "margin-lab";
await init();
const model = fit({ version: 1, classes: ["a", "b"], points: [[0, 0, 0], [4, 0, 1]], kernel: { type: "linear" }, C: 10 });
console.log(model.weights?.[0]);
`;
const FILES = {
  "package.json": '{ "private": true, "type": "module" }',
  "solve.js": SOLVE,
  "index.html": '<margin-lab></margin-lab><script type="module" src="./main.ts"></script>',
  "main.ts": `import "margin-lab/embed";
import { type Scene, example, init } from "margin-lab";
const lab = document.querySelector("margin-lab")!;
void init().then(() => {
  const scene: Scene = example("rings");
  lab.scene = scene;
  document.title = "ready";
});
// @ts-expect-error The types are real: a scene is no number.
export const wrong: number = lab.scene;
`,
};

const SOURCES = {
  tarball(folder, run) {
    run("npm", "pack", root, "--ignore-scripts");
    return join(folder, run("npm", "--prefix", root, "pkg", "get", "version").replace(/"(.*)"/, "margin-lab-$1.tgz"));
  },
  git: () => `git+${pathToFileURL(root).href}`,
};

const from = process.env.INSTALL_FROM ?? "tarball";

test(`installed from ${from}, it fits in Node and shows in a typed Vite app`, async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "margin-lab-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: "utf8" }).trim();
  for (const [file, content] of Object.entries(FILES)) writeFileSync(join(folder, file), content);
  run("npm", "install", "--no-audit", "--no-fund", SOURCES[from](folder, run), "vite@6", "typescript@5");

  assert.equal(run(process.execPath, "solve.js"), "0.5");
  assert.match(readFileSync(join(folder, "node_modules/margin-lab/dist/margin-lab.licenses.txt"), "utf8"), /^lit /m);
  run(
    "npx",
    "tsc",
    "--strict",
    "--noEmit",
    "--module",
    "preserve",
    "--target",
    "es2022",
    "--types",
    "vite/client",
    "main.ts",
  );
  run("npx", "vite", "build");

  const [server, browser] = [await serve({ "/": `${pathToFileURL(folder).href}/dist/` }), await launch()];
  context.after(() => browser.close().then(server.close));
  const page = await browser.newPage();
  await page.goto(server.origin);
  await page.waitForFunction('document.title === "ready"');
  const lab = new Driver(page);
  const model = await lab.model();
  assert.equal(model.scores.length, 90);

  await lab.press("Share");
  await lab.press("Files");
  writeFileSync(join(folder, "saved.html"), await lab.download("One HTML file"));
  await page.goto(pathToFileURL(join(folder, "saved.html")).href);
  assert.deepEqual((await lab.model()).predictions, model.predictions);
});
