// A compiled module to build/<variant>/engine.js: its bytes, and a function that makes a fresh copy of its JavaScript glue.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { transform } from "esbuild";
import { compress } from "lzma1";
import { builtTool, compiledModule } from "./build-rust.mjs";
import { root, run, runPackage, stop } from "./shell.mjs";
import { unlessUnchanged } from "./stamps.mjs";
import { join as rejoined, split } from "./wasm-streams.mjs";

/** The functions that word a panic and then trap. Nothing prints their words in a browser. */
const PANICS =
  /core.*::(panicking::|option::(unwrap|expect)_failed|result::unwrap_failed|slice::index::slice_\w+_fail|str::slice_error_fail|cell::panic_)|raw_vec::(handle_error|capacity_overflow)|len_mismatch_fail/;

/** Makes each of them a bare trap, so that the optimiser can drop all that is passed to them. */
async function withBarePanics(bytes) {
  const { default: binaryen } = await import("binaryen");
  const { SIMD128, BulkMemory, BulkMemoryOpt, NontrappingFPToInt, SignExt, ReferenceTypes, Multivalue } =
    binaryen.Features;
  const module = binaryen.readBinary(bytes);
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | NontrappingFPToInt | SignExt | ReferenceTypes | Multivalue);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const one = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.Function.getName(one))) binaryen.Function.setBody(one, module.unreachable());
  }
  const trimmed = Buffer.from(module.emitBinary());
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegment(".rodata"));
  const start = trimmed.indexOf(Buffer.from(data));
  clearLocations(trimmed.subarray(start, start + data.byteLength), offset);
  return trimmed;
}

/** A panic's location is the address and length of a file's name, which ends with a zero, then a line and a column. */
function clearLocations(constants, address) {
  const names = [];
  for (let at = 0; at + 16 <= constants.length; at += 4) {
    const name = constants.readUInt32LE(at) - address;
    const end = name + constants.readUInt32LE(at + 4);
    if (name < 0 || end - name < 4 || constants.toString("latin1", end - 3, end + 1) !== ".rs\0") continue;
    constants.fill(0, at, at + 16);
    names.push([name, end]);
  }
  for (const [name, end] of names) constants.fill(0, name, end);
}

/** The glue is only ever given a compiled module, so its code for fetching one can go. */
function withoutFetching(glue) {
  const exports = "export { initSync, __wbg_init as default };";
  if (!glue.includes(exports)) stop("wasm-bindgen's glue has other exports than scripts/build-wasm.mjs expects.");
  const instantiating = `export { initSync };
    export default async ({ module_or_path: module }) =>
      __wbg_finalize_init(await WebAssembly.instantiate(module, __wbg_get_imports()), module);`;
  return glue.replace(exports, instantiating);
}

/** Takes out of a module and its glue what is never used: panics' words, the imports' hashes, and fetching. */
async function trim(modulePath, gluePath) {
  const hashes = [];
  const counted = (text) =>
    text.replace(/(?<=__wbg_\w+_)[0-9a-f]{16}/g, (hash) => {
      if (!hashes.includes(hash)) hashes.push(hash);
      return String(hashes.indexOf(hash)).padStart(hash.length, "0");
    });
  const module = (await withBarePanics(readFileSync(modulePath))).toString("latin1");
  writeFileSync(modulePath, counted(module), "latin1");
  writeFileSync(gluePath, withoutFetching(counted(readFileSync(gluePath, "utf8"))));
}

/** Code that gives these bytes. `Uint8Array.from` would take ten times as long over the text. */
const base64Of = (bytes) =>
  `((text) => new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)))(atob("${Buffer.from(bytes).toString("base64")}"))`;

/**
 * The embed has a size limit. So it is split into streams and packed with LZMA, which is a quarter smaller than deflate
 * but slower to unpack. `source` gives the code of a function that gives the module's bytes.
 * Base64 of packed bytes gzips back to their own size.
 */
const VARIANTS = {
  full: {
    level: ["-O2"],
    source: (module) => `export function moduleBytes() {
      const bytes = ${base64Of(deflateSync(module, { level: 9, memLevel: 9 }))};
      return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
    }`,
  },
  embed: {
    prepare: trim,
    level: ["-Oz", "-Oz"],
    source(module) {
      const { bytes, starts } = split(module);
      if (!module.equals(rejoined({ bytes, starts }))) stop("scripts/wasm-streams.mjs misreads an instruction.");
      // The package's entry would bring its encoder along.
      return `import { Decoder } from "../../node_modules/lzma1/lib/decoder.js";
      import { InputBuffer, OutputBuffer } from "../../node_modules/lzma1/lib/streams.js";
      import { join } from "../../scripts/wasm-streams.mjs";
      export async function moduleBytes() {
        const output = new OutputBuffer(${bytes.length});
        new Decoder().decompress(new InputBuffer(${base64Of(compress(bytes, 8))}), output);
        return join({ bytes: output.toArray(), starts: [${starts}] });
      }`;
    },
  },
};
const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];

/** A `quick` build is hardly optimised. */
export async function buildWasm(variant, { quick = false } = {}) {
  const inBuild = (name) => join(root, "build", variant, name);
  const inputs = [
    compiledModule(variant),
    new URL(import.meta.url),
    join(root, "scripts/wasm-streams.mjs"),
    join(root, "package-lock.json"),
  ];
  await unlessUnchanged(inBuild("packed.stamp"), inputs, () => pack(variant, inBuild, quick));
}

async function pack(variant, inBuild, quick) {
  run(builtTool("bindgen"), [compiledModule(variant), inBuild("")]);
  const { prepare, level, source } = VARIANTS[variant];
  const flags = [...level, "--strip-debug", ...FEATURES.map((feature) => `--enable-${feature}`)];
  const [bound, optimised] = [inBuild("margin_lab_bg.wasm"), inBuild("engine.wasm")];
  await prepare?.(bound, inBuild("margin_lab.js"));
  if (quick) copyFileSync(bound, optimised);
  else runPackage("binaryen/bin/wasm-opt", [...flags, bound, "-o", optimised]);

  const glue = await transform(readFileSync(inBuild("margin_lab.js"), "utf8"), { format: "iife", globalName: "glue" });
  writeFileSync(
    inBuild("engine.js"),
    `${source(readFileSync(optimised))}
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
}
