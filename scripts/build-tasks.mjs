// The steps of the build. They import npm packages only when they run, since a fresh clone has none at first.
import { compileModule, compileTools } from "./build-rust.mjs";

/** A `quick` build hardly optimises, and has one engine for both scripts. `native` must compile the tools. */
export function buildTasks({ quick = false, native = compileTools } = {}) {
  const engine = (variant, module) => ({
    needs: [module, "native Rust"],
    run: async () => (await import("./build-wasm.mjs")).buildWasm(variant, { quick }),
  });
  const rust = {
    "full module": { run: () => compileModule("full", { quick }) },
    "native Rust": { run: native },
    ...(!quick && {
      "embed's module": { needs: ["full module"], run: () => compileModule("embed", { quick }) },
      "embed's engine": engine("embed", "embed's module"),
    }),
    "full engine": engine("full", "full module"),
    types: { needs: ["native Rust"], run: async () => (await import("./build-types.mjs")).buildBoundaryTypes() },
  };
  const run = async () => (await import("./build-web.mjs")).buildWeb({ quick });
  return { ...rust, build: { needs: Object.keys(rust), run } };
}
