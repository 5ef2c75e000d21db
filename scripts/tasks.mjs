// Runs tasks side by side, each in a process of its own, as soon as what it needs is done.
import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { root, stop } from "./shell.mjs";

const TASK = "MARGIN_LAB_TASK";

/** The chosen tasks and all that they need, in the order in which they are listed. */
function withNeeds(tasks, chosen) {
  const wanted = new Set(chosen);
  for (const name of wanted) for (const need of tasks[name].needs ?? []) wanted.add(need);
  return Object.keys(tasks).filter((name) => wanted.has(name));
}

/** Its output is shown in one piece, when it ends. Gives whether it succeeded. */
function runApart(script, name) {
  const [start, output] = [Date.now(), []];
  console.log(`▶ ${name}`);
  const env = { ...process.env, [TASK]: name };
  const child = spawn(process.execPath, [fileURLToPath(script), ...process.argv.slice(2)], { cwd: root, env });
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (bytes) => output.push(bytes));
  return new Promise((resolve) =>
    child.on("close", (status) => {
      process.stdout.write(Buffer.concat(output));
      console.log(`${status === 0 ? "✔" : "✖"} ${name}, in ${Math.round((Date.now() - start) / 1000)} s`);
      resolve(status === 0);
    }),
  );
}

/**
 * Each of `tasks` is `{run, needs, waits}`, and earlier ones start first. One that mostly `waits` takes no core.
 * `script` is the URL of the calling script, which is started again for each task.
 */
export async function runTasks(script, tasks, chosen) {
  const own = process.env[TASK];
  if (own) {
    // What the task starts may run tasks of its own.
    delete process.env[TASK];
    return tasks[own].run();
  }
  const [waiting, running, done, failed] = [new Set(withNeeds(tasks, chosen)), new Map(), new Set(), []];
  const hasCore = () => [...running.keys()].filter((name) => !tasks[name].waits).length < availableParallelism();
  do {
    for (const name of waiting) {
      const { needs = [], waits } = tasks[name];
      if (!needs.every((need) => done.has(need)) || !(waits || hasCore())) continue;
      waiting.delete(name);
      const finish = (hasPassed) => running.delete(name) && (hasPassed ? done.add(name) : failed.push(name));
      running.set(name, runApart(script, name).then(finish));
    }
  } while (running.size > 0 && (await Promise.race(running.values())));
  if (failed.length > 0)
    stop(`Failed: ${failed.join(", ")}.${waiting.size > 0 ? ` Not run: ${[...waiting].join(", ")}.` : ""}`);
  console.log(`\nPassed: ${chosen.join(", ")}.`);
}
