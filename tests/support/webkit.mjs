// WebKitGTK over plain WebDriver, with the few methods of a Playwright page that the tests of other engines use.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { scratchFolder } from "./folders.mjs";
import { eventually, freePort } from "./waiting.mjs";

const KEYS = { Enter: "\uE007", Escape: "\uE00C", Delete: "\uE017", ArrowRight: "\uE014" };
/** There is no GPU to draw with, and no accessibility bus. */
const SETTINGS = { WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" };

export async function openWebKit() {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [[display], port] = await Promise.all([once(screen.stdout, "data"), freePort()]);
  const home = scratchFolder();
  const env = {
    ...process.env,
    ...SETTINGS,
    DISPLAY: `:${Number(display)}`,
    XDG_CACHE_HOME: home,
    XDG_DATA_HOME: home,
  };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  const stop = () => [driver, screen].forEach((child) => child.kill());

  async function call(path, body, method = "POST") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  const { sessionId } = await eventually(() => call("/status", undefined, "GET"))
    .then(() => call("/session", { capabilities: { alwaysMatch: { timeouts: { script: 90_000 } } } }))
    .catch((error) => {
      stop();
      throw error;
    });
  const send = (path, ...rest) => call(`/session/${sessionId}${path}`, ...rest);
  const act = (type, ...actions) => send("/actions", { actions: [{ type, id: type, actions }] });

  return {
    setViewportSize: (size) => send("/window/rect", size),
    async goto(url) {
      await send("/url", { url });
      // Under load, the driver answers before a page in a new process has loaded.
      const script = "return [location.origin, document.readyState]";
      await eventually(async () =>
        assert.deepEqual(await send("/execute/sync", { script, args: [] }), [new URL(url).origin, "complete"]),
      );
    },
    evaluate: (work, argument = null) =>
      send("/execute/sync", { script: `return (${work})(arguments[0])`, args: [argument] }),
    mouse: {
      move: (x, y) => act("pointer", { type: "pointerMove", x: Math.round(x), y: Math.round(y) }),
      down: () => act("pointer", { type: "pointerDown", button: 0 }),
      up: () => act("pointer", { type: "pointerUp", button: 0 }),
    },
    keyboard: {
      press: (key) => act("key", ...["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key }))),
    },
    close: () => send("", undefined, "DELETE").finally(stop),
  };
}
