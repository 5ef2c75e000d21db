// npm run build [-- --quick | --web]: --quick hardly optimises, and --web also keeps the engine as last built.
import { ensurePackages, ensureRust } from "./setup.mjs";

const webOnly = process.argv.includes("--web");
const quick = webOnly || process.argv.includes("--quick");

ensurePackages();
ensureRust();
// These import npm packages, which exist only now.
const [{ buildWasm }, { buildWeb }] = await Promise.all([import("./build-wasm.mjs"), import("./build-web.mjs")]);
if (!webOnly) await buildWasm("full", { quick });
if (!quick) await buildWasm("embed");
if (!webOnly) await (await import("./build-types.mjs")).buildBoundaryTypes();
await buildWeb({ quick });
