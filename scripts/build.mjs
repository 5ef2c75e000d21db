// npm run build [-- --quick | --web]: --quick hardly optimises, and --web also keeps the engine as last built.
import { buildTasks } from "./build-tasks.mjs";
import { ensurePackages, ensureRust } from "./setup.mjs";
import { runTasks } from "./tasks.mjs";

const webOnly = process.argv.includes("--web");
const tasks = buildTasks({ quick: webOnly || process.argv.includes("--quick") });

ensurePackages();
ensureRust();
await (webOnly ? tasks.build.run() : runTasks(import.meta.url, tasks, ["build"]));
