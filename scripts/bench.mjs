// npm run bench [-- libsvm | scale | page]
import { cpus } from "node:os";
import { ensureBrowser } from "./setup.mjs";

await import("./build.mjs");
await (await import("../dist/margin-lab.js")).init();
const parts = process.argv.length > 2 ? process.argv.slice(2) : ["libsvm", "scale", "page"];
if (parts.includes("page")) await ensureBrowser("chromium");
console.log(`\n${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const part of parts) await (await import(`../bench/${part}.mjs`)).measure();
