// Installs what a fresh clone lacks, and says so. It uses only Node's own modules, since it runs before npm's exist.
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ask, attempt, root, run, stop } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_TOOLCHAIN = join(root, ".toolchain");

export const announce = (what) => console.log(`Set-up: installing ${what}`);
const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function ensurePackages() {
  const installed = modified("node_modules/.package-lock.json");
  if (installed > 0 && installed >= modified("package-lock.json")) return;
  announce("the npm packages in package-lock.json, into node_modules/");
  // Without --ignore-scripts, npm would start this project's own build from here.
  run("npm", ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--dry-run=false"]);
}

function hasWasmTarget() {
  const folder = ask("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return folder !== undefined && existsSync(folder);
}

function useCondaToolchain() {
  const folders = [join(CONDA_TOOLCHAIN, "bin"), join(CONDA_TOOLCHAIN, "Library", "bin")];
  process.env.PATH = [...folders, process.env.PATH].join(delimiter);
}

/** Leaves a Rust with the wasm target first on this process's PATH. */
export function ensureRust() {
  if (existsSync(CONDA_TOOLCHAIN)) useCondaToolchain();
  if (hasWasmTarget()) return;
  if (ask("rustup", ["--version"])) {
    announce(`Rust's ${WASM_TARGET} target, through rustup`);
    if (attempt("rustup", ["target", "add", WASM_TARGET], { timeout: 180_000 }) && hasWasmTarget()) return;
  }
  if (ask("micromamba", ["--version"])) {
    announce("Rust with its wasm target from conda-forge, into .toolchain/");
    const packages = ["rust>=1.95,<1.97", `rust-std-${WASM_TARGET}`];
    attempt("micromamba", ["create", "--yes", "--quiet", "-p", CONDA_TOOLCHAIN, "-c", "conda-forge", ...packages]);
    useCondaToolchain();
    if (hasWasmTarget()) return;
  }
  stop(
    `Margin Lab needs Rust 1.95 or later with the ${WASM_TARGET} target, and could not install it.\n` +
      `Run "rustup target add ${WASM_TARGET}", or put micromamba on PATH, and try again.`,
  );
}

export function ensureRustLinters() {
  if (ask("cargo", ["clippy", "--version"]) && ask("cargo", ["fmt", "--version"])) return;
  announce("clippy and rustfmt, through rustup");
  run("rustup", ["component", "add", "clippy", "rustfmt"]);
}

const CHROMIUM = {
  setting: "CHROMIUM",
  debian: "chromium",
  commands: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"],
  elsewhere: ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
};
const SHELL = "chromium-headless-shell";

const BROWSERS = {
  /** The whole browser, as people have it, for benchmarks and screenshots. */
  chromium: CHROMIUM,
  /** The same engine without the browser's own windows and services, which take half of a test's time. */
  "headless Chromium": { ...CHROMIUM, debian: SHELL, commands: [SHELL, ...CHROMIUM.commands] },
  firefox: {
    setting: "FIREFOX",
    debian: "firefox-esr",
    commands: ["firefox-esr", "firefox", "firefox.exe"],
    elsewhere: ["/Applications/Firefox.app/Contents/MacOS/firefox"],
  },
};

/** The path of a command, if it is on PATH. */
export const onPath = (command) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, command))
    .find(existsSync);

/** The path of a browser that is named in its setting or is on PATH. */
export function findBrowser(name) {
  const { setting, commands, elsewhere } = BROWSERS[name];
  const chosen = process.env[setting];
  if (chosen) return existsSync(chosen) ? chosen : stop(`${setting} is set to ${chosen}, which does not exist.`);
  return commands.map(onPath).find(Boolean) ?? elsewhere.find(existsSync);
}

/** The fonts that pages are measured in. */
const FONTS = ["fonts-dejavu-core", "fonts-liberation"];

export function installFromDebian(...names) {
  if (!existsSync("/etc/debian_version")) return;
  announce(`Debian's ${names.join(" and ")}, through apt-get`);
  const [command, ...prefix] = process.getuid() === 0 ? ["apt-get"] : ["sudo", "apt-get"];
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  attempt(command, [...prefix, "update", "-qq"], { env });
  const options = ["-y", "-qq", "-o", "Acquire::Retries=3", "-o", "DPkg::Lock::Timeout=300"];
  attempt(command, [...prefix, "install", ...options, "--no-install-recommends", ...names, ...FONTS], { env });
}

/** Leaves a browser's path in its setting, for the tests. */
export async function ensureBrowser(name) {
  const { setting, debian } = BROWSERS[name];
  if (!findBrowser(name)) installFromDebian(debian);
  let path = findBrowser(name);
  if (!path && setting === CHROMIUM.setting) {
    path = (await import("playwright-core")).chromium.executablePath();
    if (!existsSync(path)) announce("Playwright's build of Chromium");
    attempt(process.execPath, ["node_modules/playwright-core/cli.js", "install", "chromium"]);
  }
  if (!path || !existsSync(path)) stop(`The tests need ${name}. Put it on PATH, or set ${setting} to its path.`);
  process.env[setting] = path;
}
