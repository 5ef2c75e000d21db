// npm test [-- part …]: sets up, builds, and runs those parts. With none named, all that CI runs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { inPython } from "./setup-hosts.mjs";
import { WASM_TARGET, ensureBrowser, ensurePackages, ensureRust, ensureRustLinters } from "./setup.mjs";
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
    run(inPython("ruff"), ["format", "--check", "tools/python", "tests", "examples"]);
    run(inPython("ruff"), ["check", "tools/python", "tests", "examples"]);
    run(inPython("mypy"), ["--strict", "--cache-dir", "build/mypy", "tools/python/margin_lab"]);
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
  async "git-install"() {
    await ensureBrowser("chromium");
    nodeTests(testsIn("package"), { INSTALL_FROM: "git" });
  },
  async engines() {
    await ensureBrowser("firefox");
    nodeTests(testsIn("engines"), { TEST_BROWSER: "firefox" });
  },
  async notebook() {
    await ensureBrowser("chromium");
    await (await import("./build-wheel.mjs")).buildWheel();
    nodeTests(testsIn("notebook"));
  },
  async sites() {
    await ensureBrowser("chromium");
    nodeTests(testsIn("sites"));
  },
  soak() {
    nodeTests(["tests/node/soak.test.mjs"], { SOAK_EDITS: process.env.SOAK_EDITS ?? "100000" });
  },
};

const IN_CI = ["lint", "rust", "node", "chromium", "engines", "package", "notebook", "sites"];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : IN_CI;
if (!chosen.every((part) => part in PARTS)) stop(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
ensurePackages();
ensureRust();
// Downloads hardly use the cores, so they run beside the build.
const installer = spawn(process.execPath, ["scripts/install.mjs", ...chosen], { cwd: root, stdio: "inherit" });
const installed = once(installer, "exit");
await import("./build.mjs");
if ((await installed)[0] !== 0) stop("The tests' tools could not be installed.");
for (const part of chosen) await PARTS[part]();
console.log(`\nPassed: ${chosen.join(", ")}.`);
