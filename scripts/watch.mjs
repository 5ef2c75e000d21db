// npm run watch: serves the site, and rebuilds quickly after each change. An open page then reloads itself.
import { appendFileSync, watch } from "node:fs";
import { join } from "node:path";
import { serveSite } from "./serve.mjs";
import { attempt, root } from "./shell.mjs";

/** An editor saves in several writes. */
const SETTLE_MILLISECONDS = 100;

/** Each build writes another text, and the page reloads when its script no longer ends in the one that it ran. */
const reloader = (stamp) => `
setInterval(async () => {
  const script = await fetch("site.js", { cache: "no-store" }).then((response) => response.text(), () => "");
  if (script.includes("// built ") && !script.endsWith("// built " + ${stamp})) location.reload();
}, 500);
// built ${stamp}`;

let isRustStale = true;
let timer;

function rebuild() {
  const hasBuilt = attempt(process.execPath, ["scripts/build.mjs", isRustStale ? "--quick" : "--web"]);
  if (!hasBuilt) return console.log("Waiting for the next change.");
  isRustStale = false;
  appendFileSync(join(root, "dist/site/site.js"), reloader(Date.now()));
  console.log(`Built at ${new Date().toLocaleTimeString()}.`);
}

rebuild();
for (const path of ["src", "Cargo.toml", "www", "index.html"]) {
  watch(join(root, path), { recursive: true }, () => {
    isRustStale ||= path === "src" || path === "Cargo.toml";
    clearTimeout(timer);
    timer = setTimeout(rebuild, SETTLE_MILLISECONDS);
  });
}
await serveSite();
