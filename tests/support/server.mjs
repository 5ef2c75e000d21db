// Serves the built site under a sub-path, and pages that a test writes.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const FOLDERS = {
  "/courses/ml/": "../../dist/site/",
  "/alone/": "../../dist/",
  "/reveal/": "../../node_modules/reveal.js/dist/",
};
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function serve(folders = FOLDERS) {
  const pages = new Map();
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const [prefix, folder] = Object.entries(folders).find(([prefix]) => path.startsWith(prefix)) ?? [];
    const file = () => readFile(new URL(folder + path.slice(prefix.length), import.meta.url)).catch(() => undefined);
    const { body, headers } = pages.get(path) ?? { body: prefix && (await file()) };
    const status = body ? 200 : path === "/favicon.ico" ? 204 : 404;
    response
      .writeHead(status, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", ...headers })
      .end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    site: `${origin}/courses/ml/`,
    /** Gives the address of a page with this body. */
    page(body, headers = {}) {
      const path = `/page-${pages.size}.html`;
      const head = '<meta name="viewport" content="width=device-width, initial-scale=1"><title>Host</title>';
      pages.set(path, { body: `<!doctype html><html lang="en">${head}${body}`, headers });
      return origin + path;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
