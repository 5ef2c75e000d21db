// Rust to build/engine.js: the module's bytes, and a function that makes a fresh copy of its JavaScript glue.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { transform } from "esbuild";
import { WASM_TARGET } from "./setup.mjs";
import { ask, root, run } from "./shell.mjs";

const inBuild = (name) => join(root, "build", name);
const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];

export async function buildWasm() {
  run("cargo", ["build", "--locked", "--lib", "--profile", "wasm", "--target", WASM_TARGET]);
  const { target_directory } = JSON.parse(ask("cargo", ["metadata", "--no-deps", "--format-version", "1"]));
  const compiled = join(target_directory, WASM_TARGET, "wasm", "margin_lab.wasm");

  // The steps below take longer than all the rest of a rebuild, so they are skipped when their inputs are the same.
  const inputs = [compiled, new URL(import.meta.url), join(root, "package-lock.json")];
  const stamp = inputs.reduce((hash, path) => hash.update(readFileSync(path)), createHash("sha256")).digest("hex");
  if (existsSync(inBuild("stamp")) && readFileSync(inBuild("stamp"), "utf8") === stamp) return;

  run("cargo", ["run", "--locked", "--quiet", "--package", "bindgen", "--", compiled, inBuild("")]);
  const flags = ["-O2", "--strip-debug", ...FEATURES.map((feature) => `--enable-${feature}`)];
  run(process.execPath, [
    "node_modules/binaryen/bin/wasm-opt",
    ...flags,
    inBuild("margin_lab_bg.wasm"),
    "-o",
    inBuild("engine.wasm"),
  ]);

  // Base64 of deflated bytes gzips back to their own size. Base64 of the plain module would cost a third more.
  const packed = deflateSync(readFileSync(inBuild("engine.wasm")), { level: 9, memLevel: 9 }).toString("base64");
  const glue = await transform(readFileSync(inBuild("margin_lab.js"), "utf8"), { format: "iife", globalName: "glue" });
  writeFileSync(
    inBuild("engine.js"),
    `export const packed = "${packed}";\nexport function createGlue() {\n${glue.code}\nreturn glue;\n}\n`,
  );
  writeFileSync(
    inBuild("engine.d.ts"),
    `export const packed: string;\nexport function createGlue(): typeof import("./margin_lab.js");\n`,
  );
  writeFileSync(inBuild("stamp"), stamp);
}
