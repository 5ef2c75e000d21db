// The build's calls of cargo. Most of a fresh build is compiling, so they share as much as they can.
import { copyFileSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { WASM_TARGET } from "./setup.mjs";
import { ask, root, run } from "./shell.mjs";
import { unlessUnchanged } from "./stamps.mjs";

const optimised = (profile, level) => ["--config", `profile.${profile}.package.margin-lab.opt-level=${level}`];

/** The embed has a size limit, so it stays optimised for size, and leaves out what the `web-full` feature brings. */
const OPTIONS = { full: optimised("wasm", 3), embed: ["--no-default-features"] };

const inTarget = (...path) =>
  join(JSON.parse(ask("cargo", ["metadata", "--no-deps", "--format-version", "1"])).target_directory, ...path);

export const compiledModule = (variant) => join(root, "build", variant, "margin_lab.wasm");
export const builtTool = (name) => inTarget("debug", name);

function sources() {
  const inSource = readdirSync(join(root, "src"), { recursive: true }).map((path) => join("src", path));
  const paths = [...inSource, "Cargo.toml", "Cargo.lock", ".cargo/config.toml"].map((path) => join(root, path));
  return paths.filter((path) => statSync(path).isFile());
}

/** cargo writes both variants to one file, so they are compiled in turn, and each is kept apart with its own stamp. */
export function compileModule(variant, { quick }) {
  const [profile, kept] = [quick ? "wasm-quick" : "wasm", compiledModule(variant)];
  const options = ["--crate-type", "cdylib", "--profile", profile, "--target", WASM_TARGET, ...OPTIONS[variant]];
  const compile = () => {
    run("cargo", ["rustc", "--locked", "--lib", ...options]);
    mkdirSync(dirname(kept), { recursive: true });
    copyFileSync(inTarget(WASM_TARGET, profile, "margin_lab.wasm"), kept);
  };
  return unlessUnchanged(`${kept}.stamp`, sources(), compile, [...options, ask("rustc", ["--version"])]);
}

/** The tools run none of the crate's code, so it is not optimised. */
export function compileTools() {
  run("cargo", ["build", "--locked", "--workspace", ...optimised("dev", 0)]);
}

/** Clippy lints as it compiles, with warnings denied. `cargo clippy` would go through every dependency once more. */
function cargo(args, { linted }) {
  const clippy = { RUSTC_WORKSPACE_WRAPPER: "clippy-driver", CLIPPY_ARGS: "-Dwarnings" };
  run("cargo", [...args, "--locked"], { env: { ...process.env, ...(linted && clippy) } });
}

/** The tests and the tools, on one build of the crate. */
export const compileAllTargets = (options) => cargo(["build", "--workspace", "--all-targets"], options);
export const runRustTests = (options) => cargo(["test", "--workspace"], options);

/** Clippy changes the code that it compiles, so the modules that ship are not built through it. */
export function lintForWasm() {
  cargo(["build", "--lib", "--profile", "wasm", "--target", WASM_TARGET, ...optimised("wasm", 0)], { linted: true });
}
