import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

/** Tries `work` until it no longer throws, and gives its result. */
export async function eventually(work, seconds = 60) {
  const deadline = Date.now() + 1000 * seconds;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}

export async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}
