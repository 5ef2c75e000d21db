import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** Imports everything that these files under www/ export. */
export async function importSources(...paths) {
  const contents = paths.map((path) => `export * from "./${path}";`).join("\n");
  const resolveDir = fileURLToPath(new URL("../../www", import.meta.url));
  const options = { bundle: true, format: "esm", platform: "node", loader: { ".css": "text" }, write: false };
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, ...options });
  const source = `${outputFiles[0].text}\n//# sourceURL=sources.mjs`;
  return import(`data:text/javascript;base64,${Buffer.from(source).toString("base64")}`);
}
