// The steps of the build. They import npm packages only when they run, since a fresh clone has none at first.

/** A `quick` build hardly optimises, and has one engine for both scripts. */
export function buildTasks({ quick = false } = {}) {
  const engine = (variant) => ({ run: async () => (await import("./build-wasm.mjs")).buildWasm(variant, { quick }) });
  const rust = {
    "full engine": engine("full"),
    ...(!quick && { "embed's engine": engine("embed") }),
    types: { run: async () => (await import("./build-types.mjs")).buildBoundaryTypes() },
  };
  const run = async () => (await import("./build-web.mjs")).buildWeb({ quick });
  return { ...rust, build: { needs: Object.keys(rust), run } };
}
