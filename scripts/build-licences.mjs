// The licence texts of the crates and npm packages that end up in the scripts.
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { WASM_TARGET } from "./setup.mjs";
import { ask, root, stop } from "./shell.mjs";

const RULE = "=".repeat(80);
const OPENING = `Margin Lab's scripts hold the software below, and parts of Rust's standard library
(copyright The Rust Project Contributors, under the MIT or Apache-2.0 licence, whose texts are among these).`;

function cargo(...args) {
  return ask("cargo", [...args, "--locked"], { maxBuffer: Infinity }) ?? stop(`Failed: cargo ${args.join(" ")}`);
}

function crates() {
  const edges = ["--edges", "normal,no-proc-macro", "--prefix", "none"];
  const linked = cargo("tree", "--package", "margin-lab", "--target", WASM_TARGET, ...edges);
  const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", WASM_TARGET));
  const names = new Set(linked.split("\n").map((line) => line.split(" ", 2).join(" ")));
  return packages
    .filter(({ name, version, source }) => source && names.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

function npmPackages(inputs) {
  const folders = inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]).filter(Boolean);
  return [...new Set(folders)].map((relative) => {
    const folder = join(root, relative);
    return { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder };
  });
}

function textsOf({ folder, license, authors = [], repository }) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && /^(licen[cs]e|copying|copyright|notice|unlicense)/i.test(entry.name),
  );
  const texts = files.map(({ name }) => readFileSync(join(folder, name), "utf8").replaceAll("\r", "").trim());
  const holders = authors.join(", ") || `the authors of ${repository?.url ?? repository}`;
  return texts.length > 0 ? texts : [`Copyright ${holders}.\nIt ships no text of its licence, ${license}. See above.`];
}

/** `inputs` are the paths of the bundled files. A text that several packages share is given once. */
export function licenceTexts(inputs) {
  const users = new Map();
  for (const bundled of [...npmPackages(inputs), ...crates()]) {
    for (const text of textsOf(bundled)) {
      const key = text.replace(/\s+/g, " ");
      if (!users.has(key)) users.set(key, { text, names: [] });
      users.get(key).names.push(`${bundled.name} ${bundled.version} (${bundled.license})`);
    }
  }
  const longestFirst = [...users.values()].sort((a, b) => b.text.length - a.text.length);
  const sections = longestFirst.map(({ text, names }) => [RULE, ...names, RULE, "", text].join("\n"));
  return [OPENING, ...sections].join("\n\n") + "\n";
}
