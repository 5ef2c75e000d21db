// Holds the page's code to the oldest browsers that it supports, by MDN's compatibility data.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { root } from "../../scripts/shell.mjs";
import { scratchFolder } from "../support/folders.mjs";

const require = createRequire(import.meta.url);
const { api, css, javascript } = require("@mdn/browser-compat-data");
const FLOOR = require("../../www/host/floor.json");

/** What an older browser ignores without harm. */
const OPTIONAL = [
  "zoom",
  "overflow-anchor",
  "text-wrap",
  "scrollbar-width",
  "scrollbar-gutter",
  "user-select",
  "forced-color-adjust",
  "text-size-adjust",
];

const isAtMost = (version, floor) => version.replace("≤", "").localeCompare(floor, "en", { numeric: true }) <= 0;

function isTooNew(feature) {
  const support = feature?.__compat?.support;
  // Touch events are for the phone alone.
  const entriesOf = (browser) => [support[browser], support[`${browser}_ios`] ?? []].flat();
  const works = (floor) => (entry) =>
    entry.version_added &&
    !entry.prefix &&
    !entry.flags &&
    !entry.alternative_name &&
    isAtMost(entry.version_added, floor);
  return support && !Object.entries(FLOOR).every(([browser, floor]) => entriesOf(browser).some(works(floor)));
}

/** MDN's entry for a global, or a member of a built-in type. */
function featureOf(symbol, owners) {
  const declaration = symbol?.declarations?.find((one) => /\/lib\.[\w.]+\.d\.ts$/.test(one.getSourceFile().fileName));
  if (!declaration) return undefined;
  const { name } = symbol;
  const own = (declaration.parent.name ?? declaration.parent.parent?.name)?.text;
  if (!own || ts.isVariableDeclaration(declaration)) return api[name] ?? api.Window[name] ?? javascript.builtins[name];
  const entries = [own.replace(/^Readonly|Constructor$/, ""), ...owners].map(
    (one) => api[one] ?? javascript.builtins[one],
  );
  return entries.flatMap((entry) => [entry?.[name], entry?.[`${name}_static`]]).find(Boolean);
}

function tooNewInScripts(files) {
  const program = ts.createProgram(files, {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    types: [],
  });
  const [checker, found] = [program.getTypeChecker(), new Set()];
  function visit(node) {
    if (ts.isTypeNode(node)) return;
    if (ts.isIdentifier(node)) {
      // MDN lists a mixin's members under the types that have them.
      const owner = ts.isPropertyAccessExpression(node.parent) && checker.getTypeAtLocation(node.parent.expression);
      const owners = [owner?.symbol?.name, "Element", "HTMLElement"];
      if (isTooNew(featureOf(checker.getSymbolAtLocation(node), owners))) found.add(node.text);
    }
    if (ts.isRegularExpressionLiteral(node) && /\/\w*v\w*$/.test(node.text)) found.add(node.text);
    ts.forEachChild(node, visit);
  }
  for (const file of files) visit(program.getSourceFile(file));
  return [...found];
}

const typeNamed = (name, types = css.types) =>
  types[name] ??
  Object.values(types)
    .map((type) => type[name])
    .find(Boolean);

function tooNewInStyles(text) {
  const named = (pattern, find) => [...text.matchAll(pattern)].filter((match) => isTooNew(find(...match.slice(1))));
  const found = [
    ...named(/(?<=[{;]\s*)([a-z][a-z-]*)(?=:)/g, (name) => css.properties[name]),
    ...named(/(?<=[{;]\s*)([a-z][a-z-]*): ?([a-z-]+)(?=[;}])/g, (name, value) => css.properties[name]?.[value]),
    ...named(/(?<![\w.-])([a-z][a-z-]*)(?=\()/g, typeNamed),
    ...named(/(?<=:)([a-z][a-z-]*)(?=[^;{}]*\{)/g, (name) => css.selectors[name]),
    ...named(/(?<=@)([a-z-]+)/g, (name) => css["at-rules"][name]),
  ];
  return [...new Set(found.filter((match) => !OPTIONAL.includes(match[1])).map(([whole]) => whole))];
}

const inWww = (pattern) =>
  readdirSync(join(root, "www"), { recursive: true })
    .filter((path) => pattern.test(path))
    .map((path) => join(root, "www", path));

test("the scripts use nothing newer than the floor", () => {
  const planted =
    "Object.groupBy([1], String); new Set().union(new Set()); URL.canParse(''); requestIdleCallback(() => {}); document.body.showPopover(); [1].at(0);";
  const file = join(scratchFolder({ "planted.ts": planted }), "planted.ts");
  assert.deepEqual(tooNewInScripts([file]), ["groupBy", "union", "canParse", "requestIdleCallback", "showPopover"]);
  assert.deepEqual(tooNewInScripts(inWww(/\.ts$/)), []);
});

test("the styles use nothing newer than the floor", () => {
  const planted = "@scope (a) { b:popover-open { field-sizing: content; color: light-dark(red, blue); gap: 0 } }";
  assert.deepEqual(tooNewInStyles(planted), [
    "field-sizing",
    "field-sizing: content",
    "light-dark",
    "popover-open",
    "scope",
  ]);
  // The build rewrites light-dark(), and a browser test checks that none is left.
  const tooNew = (path) => tooNewInStyles(readFileSync(path, "utf8")).filter((name) => name !== "light-dark");
  for (const path of inWww(/\.css$/)) assert.deepEqual(tooNew(path), [], path);
});
