// The Python package: tools/python, the built script and the licences, to dist/python/.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundleWidget } from "./build-web.mjs";
import { ensurePython, inPython } from "./setup-hosts.mjs";
import { root, run } from "./shell.mjs";

const COPIED = {
  "tools/python": "",
  "docs/notebooks.md": "README.md",
  LICENSE: "LICENSE",
  "dist/margin-lab.licenses.txt": "THIRD-PARTY-LICENSES.txt",
  "src/table/scales.txt": "margin_lab/scales.txt",
};

export async function buildWheel() {
  ensurePython("wheel");
  const [stage, wheels] = [join(root, "build/wheel"), join(root, "dist/python")];
  for (const folder of [stage, wheels]) rmSync(folder, { recursive: true, force: true });
  for (const [from, to] of Object.entries(COPIED)) cpSync(join(root, from), join(stage, to), { recursive: true });
  const script = readFileSync(join(root, "dist/margin-lab.full.js"), "utf8");
  writeFileSync(join(stage, "margin_lab/widget.js"), script + (await bundleWidget()));
  run(inPython("python"), ["-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation", "-w", wheels, stage]);
}
