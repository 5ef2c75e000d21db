// Rust's boundary types to build/types.d.ts.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { builtTool } from "./build-rust.mjs";
import { ask, root, stop } from "./shell.mjs";

export async function buildBoundaryTypes() {
  const declarations = ask(builtTool("types"), []);
  if (!declarations) stop("The types could not be generated. `cargo run --package types` says why.");
  // Links of rustdoc lead nowhere in TypeScript, so only their text is kept.
  const unlinked = declarations.replace(/\[(`[^`]+`)\](\([^)]*\))?/g, "$1");
  mkdirSync(join(root, "build"), { recursive: true });
  writeFileSync(join(root, "build", "types.d.ts"), await format(unlinked, { parser: "typescript", printWidth: 120 }));
}
