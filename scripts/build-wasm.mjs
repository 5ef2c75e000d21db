// Rust to build/<variant>/engine.js: the module's bytes, and a function that makes a fresh copy of its JavaScript glue.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { transform } from "esbuild";
import { compress } from "lzma1";
import { WASM_TARGET } from "./setup.mjs";
import { ask, root, run, runPackage } from "./shell.mjs";

/**
 * The embed has a size limit. So it leaves out the table reader, inlines less, and is packed with LZMA, which is a
 * sixth smaller than deflate but slower to unpack. `unpack` is the code that undoes `pack` on `bytes`.
 */
const VARIANTS = {
  full: {
    profile: "wasm",
    cargo: [],
    rustc: [],
    pack: (bytes) => deflateSync(bytes, { level: 9, memLevel: 9 }),
    imports: "",
    unpack:
      'return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();',
  },
  embed: {
    profile: "wasm-embed",
    cargo: ["--no-default-features"],
    rustc: ["-C", "llvm-args=-inline-threshold=60 -unroll-threshold=0 -unroll-runtime=false"],
    pack: (bytes) => Buffer.from(compress(bytes, 7)),
    // The package's entry would bring its encoder along.
    imports: `import { Decoder } from "../../node_modules/lzma1/lib/decoder.js";
      import { InputBuffer, OutputBuffer } from "../../node_modules/lzma1/lib/streams.js";`,
    unpack: `const output = new OutputBuffer(4 * bytes.length);
      new Decoder().decompress(new InputBuffer(bytes), output);
      return output.toArray();`,
  },
};
const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];

function compile({ profile, cargo, rustc }) {
  const target = ["--lib", "--crate-type", "cdylib", "--profile", profile, "--target", WASM_TARGET];
  run("cargo", ["rustc", "--locked", ...target, ...cargo, "--", ...rustc]);
  const { target_directory } = JSON.parse(ask("cargo", ["metadata", "--no-deps", "--format-version", "1"]));
  return join(target_directory, WASM_TARGET, profile, "margin_lab.wasm");
}

/** A `quick` build is hardly optimised. */
export async function buildWasm(variant, { quick = false } = {}) {
  const inBuild = (name) => join(root, "build", variant, name);
  const compiled = compile({ ...VARIANTS[variant], ...(quick && { profile: "wasm-quick" }) });

  // The steps below take longer than all the rest of a rebuild, so they are skipped when their inputs are the same.
  const inputs = [compiled, new URL(import.meta.url), join(root, "package-lock.json")];
  const stamp = inputs.reduce((hash, path) => hash.update(readFileSync(path)), createHash("sha256")).digest("hex");
  if (existsSync(inBuild("stamp")) && readFileSync(inBuild("stamp"), "utf8") === stamp) return;

  run("cargo", ["run", "--locked", "--quiet", "--package", "bindgen", "--", compiled, inBuild("")]);
  const flags = ["-O2", "--strip-debug", ...FEATURES.map((feature) => `--enable-${feature}`)];
  const [bound, optimised] = [inBuild("margin_lab_bg.wasm"), inBuild("engine.wasm")];
  if (quick) copyFileSync(bound, optimised);
  else runPackage("binaryen/bin/wasm-opt", [...flags, bound, "-o", optimised]);

  // Base64 of packed bytes gzips back to their own size. Base64 of the plain module would cost a third more.
  const { pack, imports, unpack } = VARIANTS[variant];
  const packed = pack(readFileSync(inBuild("engine.wasm"))).toString("base64");
  const glue = await transform(readFileSync(inBuild("margin_lab.js"), "utf8"), { format: "iife", globalName: "glue" });
  writeFileSync(
    inBuild("engine.js"),
    `${imports}
    export async function moduleBytes() {
      const bytes = Uint8Array.from(atob("${packed}"), (character) => character.charCodeAt(0));
      ${unpack}
    }
    export function createGlue() {
      ${glue.code}
      return glue;
    }`,
  );
  writeFileSync(
    inBuild("engine.d.ts"),
    `export function moduleBytes(): Promise<BufferSource>;
    export function createGlue(): typeof import("./margin_lab.js");`,
  );
  writeFileSync(inBuild("stamp"), stamp);
}
