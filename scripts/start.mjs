// npm start: set up, build, and serve dist/site.
import { serveSite } from "./serve.mjs";
import { run } from "./shell.mjs";

run(process.execPath, ["scripts/build.mjs"]);
await serveSite();
