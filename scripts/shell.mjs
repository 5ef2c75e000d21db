import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

// On Windows npm is a batch file, which only a shell can start.
const optionsFor = (command) => ({ cwd: root, shell: process.platform === "win32" && command === "npm" });

/** Runs a command in view, and says whether it succeeded. */
export function attempt(command, args, options = {}) {
  return spawnSync(command, args, { ...optionsFor(command), stdio: "inherit", ...options }).status === 0;
}

/** Runs a command in view, and stops everything if it fails. */
export function run(command, args, options) {
  if (!attempt(command, args, options)) stop(`Failed: ${command} ${args.join(" ")}`);
}

/** A command's output, or undefined if it fails or does not exist. */
export function ask(command, args, options = {}) {
  const { status, stdout } = spawnSync(command, args, { ...optionsFor(command), encoding: "utf8", ...options });
  return status === 0 ? stdout.trim() : undefined;
}

export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Runs a program of an npm package, by its path under node_modules/. */
export function runPackage(path, args) {
  run(process.execPath, [`node_modules/${path}`, ...args]);
}
