import { build } from "esbuild";
export async function buildWeb() {
  await build({
    entryPoints: ["www/api/index.ts"],
    bundle: true,
    format: "esm",
    outfile: "dist/margin-lab.js",
    target: "es2022",
  });
}
