// Typesets the formulas at build time, so that the page carries MathML templates and no typesetter.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import temml from "temml";
import { root } from "./shell.mjs";

/** `\slot{name}` in the TeX becomes a live value. */
function template(tex) {
  const mathml = temml
    .renderToString(tex.replace(/\\slot\{(\w+)\}/g, "\\text{@$1}"), { throwOnError: true, wrap: "tex" })
    // A strict CSP refuses style attributes, and Temml's classes need its style sheet.
    .replace(/ (style|class)="[^"]*"/g, "")
    .replace(/<mtext>@(\w+)<\/mtext>/g, '<mn class="live">${values.$1}</mn>');
  const slots = [...new Set(Array.from(tex.matchAll(/\\slot\{(\w+)\}/g), ([, name]) => `"${name}"`))];
  return `(${slots.length > 0 ? `values: Record<${slots.join(" | ")}, string>` : ""}) => html\`${mathml}\``;
}

export function buildFormulas() {
  const formulas = JSON.parse(readFileSync(join(root, "www/features/formulas/formulas.json"), "utf8"));
  const entries = Object.entries(formulas).map(([name, tex]) => `  ${name}: ${template(tex)},\n`);
  const source = `import { html } from "lit";\n\nexport const typeset = {\n${entries.join("")}};\n`;
  writeFileSync(join(root, "build/formulas.ts"), source);
}
