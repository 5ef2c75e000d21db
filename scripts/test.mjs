// npm test [-- part …]: sets up, builds, and runs those parts. With none named, all that CI runs.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { WASM_TARGET, ensureBrowser, ensureRustLinters } from "./setup.mjs";
import { root, run, runPackage, stop } from "./shell.mjs";

const testsIn = (folder) => readdirSync(join(root, "tests", folder)).map((name) => `tests/${folder}/${name}`);

/** One file at a time: a browser needs the cores to itself. */
function nodeTests(files, settings = {}) {
  const options = ["--test", "--test-concurrency=1", "--test-reporter=spec"];
  run(process.execPath, [...options, ...files], { env: { ...process.env, ...settings } });
}

const PARTS = {
  lint() {
    ensureRustLinters();
    run("cargo", ["fmt", "--all", "--check"]);
    run("cargo", ["fmt", "--manifest-path", "fuzz/Cargo.toml", "--check"]);
    for (const scope of [
      ["--workspace", "--all-targets"],
      ["--target", WASM_TARGET],
    ]) {
      run("cargo", ["clippy", "--locked", ...scope, "--", "-D", "warnings"]);
    }
    runPackage("prettier/bin/prettier.cjs", ["--check", "."]);
    runPackage("eslint/bin/eslint.js", ["--max-warnings=0"]);
    runPackage("typescript/bin/tsc", []);
  },
  rust() {
    run("cargo", ["test", "--locked"]);
  },
  node() {
    nodeTests(testsIn("node"));
  },
  async chromium() {
    await ensureBrowser("chromium");
    nodeTests([...testsIn("browser"), ...testsIn("chromium")]);
  },
  async firefox() {
    await ensureBrowser("firefox");
    nodeTests(testsIn("browser"), { TEST_BROWSER: "firefox" });
  },
  async package() {
    await ensureBrowser("chromium");
    nodeTests(testsIn("package"));
  },
  soak() {
    nodeTests(["tests/node/soak.test.mjs"], { SOAK_EDITS: process.env.SOAK_EDITS ?? "100000" });
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : ["lint", "rust", "node", "chromium"];
if (!chosen.every((part) => part in PARTS)) stop(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
await import("./build.mjs");
for (const part of chosen) await PARTS[part]();
console.log(`\nPassed: ${chosen.join(", ")}.`);
