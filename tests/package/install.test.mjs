// Installs the package outside the checkout, as its users do. The git route installs the last commit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Driver, launch } from "../support/driver.mjs";
import { serve } from "../support/server.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));

const SOLVE = `import { fit, init } from "margin-lab";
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
  "npm pack"(folder, run) {
    run("npm", "pack", root, "--ignore-scripts");
    return join(folder, run("npm", "--prefix", root, "pkg", "get", "version").replace(/"(.*)"/, "margin-lab-$1.tgz"));
  },
  "a git URL": () => `git+${pathToFileURL(root).href}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`from ${name}, it fits in Node and shows in a typed Vite app`, async (context) => {
    const folder = mkdtempSync(join(tmpdir(), "margin-lab-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: "utf8" }).trim();
    for (const [file, content] of Object.entries(FILES)) writeFileSync(join(folder, file), content);
    run("npm", "install", "--no-audit", "--no-fund", source(folder, run), "vite@6", "typescript@5");

    assert.equal(run(process.execPath, "solve.js"), "0.5");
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
    assert.equal((await new Driver(page).model()).scores.length, 90);
  });
}
