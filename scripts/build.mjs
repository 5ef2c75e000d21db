import { ensurePackages, ensureRust } from "./setup.mjs";

ensurePackages();
ensureRust();
// These import npm packages, which exist only now.
const [{ buildWasm }, { buildWeb }] = await Promise.all([import("./build-wasm.mjs"), import("./build-web.mjs")]);
await buildWasm("full");
await buildWasm("embed");
await buildWeb();
