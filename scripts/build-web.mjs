// TypeScript and the built WebAssembly to dist/.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { buildFormulas } from "./build-formulas.mjs";
import { root, runPackage } from "./shell.mjs";

const SHARED = { absWorkingDir: root, bundle: true, target: "es2022", minify: true, legalComments: "eof" };
const inDist = (path) => join(root, "dist", path);

/** A style sheet, with its imports, as minified text. */
const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};

/** Templates keep their indentation through minifying, and in HTML one space means the same. */
const unindented = {
  name: "unindented",
  setup(bundler) {
    bundler.onLoad({ filter: /www.(ui|features|shell).*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/^ +/gm, ""),
      loader: "ts",
    }));
  },
};

function buildElement(variant, outfile) {
  const engine = {
    name: "engine",
    setup: (bundler) =>
      bundler.onResolve({ filter: /full\/engine\.js$/ }, () => ({ path: join(root, "build", variant, "engine.js") })),
  };
  return build({
    ...SHARED,
    entryPoints: ["www/embed.ts"],
    outfile,
    format: "iife",
    plugins: [cssAsText, unindented, engine],
    // The offline HTML file is written from this function's source.
    banner: { js: "/*! Margin Lab, MIT licence */\n(function marginLabScript(){" },
    footer: { js: "})();" },
  });
}

function buildTypes() {
  runPackage("typescript/bin/tsc", ["--project", "scripts/tsconfig.types.json"]);
  // The declarations keep their relative import of the generated ones.
  cpSync(join(root, "build/types.d.ts"), inDist("build/types.d.ts"));
  writeFileSync(inDist("margin-lab.d.ts"), 'export * from "./types/api/index.js";\n');
  for (const name of ["embed", "full"]) {
    writeFileSync(inDist(`margin-lab.${name}.d.ts`), 'export type * from "./types/element/public.js";\n');
  }
}

async function buildSite() {
  await build({ ...SHARED, entryPoints: ["www/site/site.ts"], outfile: inDist("site/site.js"), format: "iife" });
  const pages = ["index.html", "www/site/course.html", "www/site/site.css", "www/site/course.css", "www/site/icon.svg"];
  for (const path of [...pages, "dist/margin-lab.embed.js", "dist/margin-lab.full.js"]) {
    cpSync(join(root, path), inDist(`site/${path.split("/").at(-1)}`));
  }
}

/** A `quick` build gives both scripts the full engine, and writes no type declarations. */
export async function buildWeb({ quick = false } = {}) {
  rmSync(inDist(""), { recursive: true, force: true });
  buildFormulas();
  await Promise.all([
    build({
      ...SHARED,
      entryPoints: ["www/api/index.ts"],
      outfile: inDist("margin-lab.js"),
      format: "esm",
      minify: false,
    }),
    buildElement(quick ? "full" : "embed", inDist("margin-lab.embed.js")),
    buildElement("full", inDist("margin-lab.full.js")),
  ]);
  await buildSite();
  if (!quick) buildTypes();
}
