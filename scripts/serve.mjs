import { join } from "node:path";
import { root } from "./shell.mjs";

/** Serves dist/site on this machine. PORT chooses the port. */
export async function serveSite() {
  // A fresh clone has no npm packages until it is built.
  const { context } = await import("esbuild");
  const server = await context({});
  const { port } = await server.serve({
    servedir: join(root, "dist/site"),
    host: "127.0.0.1",
    ...(process.env.PORT && { port: Number(process.env.PORT) }),
  });
  console.log(
    `\nMargin Lab is at http://127.0.0.1:${port}/ and a sample course page at /course.html. Ctrl+C stops it.`,
  );
}
