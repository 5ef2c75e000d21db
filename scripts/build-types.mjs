// Rust's boundary types to build/types.d.ts.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { ask, root, stop } from "./shell.mjs";

export async function buildBoundaryTypes() {
  // None of the crate's code runs here, so optimising it would only take time.
  const unoptimised = ["--config", "profile.dev.package.margin-lab.opt-level=0"];
  const declarations = ask("cargo", ["run", "--locked", "--quiet", "--package", "types", ...unoptimised]);
  if (!declarations) stop("The types could not be generated. `cargo run --package types` says why.");
  // Links of rustdoc lead nowhere in TypeScript, so only their text is kept.
  const unlinked = declarations.replace(/\[(`[^`]+`)\](\([^)]*\))?/g, "$1");
  mkdirSync(join(root, "build"), { recursive: true });
  writeFileSync(join(root, "build", "types.d.ts"), await format(unlinked, { parser: "typescript", printWidth: 120 }));
}
