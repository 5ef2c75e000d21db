/** Runs ahead of the rest of the script, and uses nothing that an older browser lacks. */
import { chrome, firefox, safari } from "./floor.json";

const TOO_OLD = `Margin Lab needs a newer browser: Safari ${safari}, Chrome or Edge ${chrome}, Firefox ${firefox}, or later.`;

/** A WebAssembly module with one function type, whose result is a SIMD vector. */
const SIMD_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b];

function isRecent(): boolean {
  // WebAssembly that is switched off altogether has a message of its own.
  const hasSimd = typeof WebAssembly !== "object" || WebAssembly.validate(Uint8Array.from(SIMD_MODULE));
  return (
    hasSimd &&
    "DecompressionStream" in globalThis &&
    CSS.supports("color", "color-mix(in srgb, red, blue)") &&
    CSS.supports("selector(:has(a))")
  );
}

/** Whether the element should be defined. An older browser gets a message in its place. */
export function admits(): boolean {
  // A server that renders pages has no elements, and a page may include the script twice.
  if (typeof customElements === "undefined" || customElements.get("margin-lab")) return false;
  if (isRecent()) return true;
  class Explanation extends HTMLElement {
    constructor() {
      super();
      const paragraph = Object.assign(document.createElement("p"), { textContent: TOO_OLD });
      paragraph.setAttribute("role", "alert");
      this.attachShadow({ mode: "open" }).append(paragraph);
    }

    whenReady(): void {}
  }
  customElements.define("margin-lab", Explanation);
  return false;
}
