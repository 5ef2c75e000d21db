import { ensurePackages, ensureRust } from "./setup.mjs";

ensurePackages();
ensureRust();
await (await import("./build-wasm.mjs")).buildWasm();
await (await import("./build-web.mjs")).buildWeb();
