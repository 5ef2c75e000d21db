// npm start: set up, build, and serve dist/site. PORT chooses the port.
import { join } from "node:path";
import { root } from "./shell.mjs";

await import("./build.mjs");
const { context } = await import("esbuild");
const server = await context({});
const { port } = await server.serve({
  servedir: join(root, "dist/site"),
  host: "127.0.0.1",
  ...(process.env.PORT && { port: Number(process.env.PORT) }),
});
console.log(`\nMargin Lab is at http://127.0.0.1:${port}/ and a sample course page at /course.html. Ctrl+C stops it.`);
