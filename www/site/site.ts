/** What only the site does: open links, survive a reload, and tell a host page its height. */
import type { MarginLabElement } from "../element/public.js";
import { decodeLink, isLink } from "../share/link.js";
import { messageOf } from "../state/reading.js";
import { Autosave } from "./autosave.js";

const lab = document.querySelector("margin-lab") as MarginLabElement;
const address = location.href.split("#")[0];
let autosave: Autosave | undefined;

function show(content: unknown): void {
  const { state, lesson } = (content ?? {}) as Partial<Pick<MarginLabElement, "state" | "lesson">>;
  const before = lesson && lab.state;
  lab.state = state as object;
  if (!before) return;
  try {
    lab.lesson = lesson;
  } catch (error) {
    lab.state = before;
    throw error;
  }
}

async function openLink(): Promise<void> {
  const fragment = location.hash.slice(1);
  if (!isLink(fragment)) return;
  try {
    const content = await decodeLink(fragment);
    autosave?.save();
    show(content);
    autosave?.follow("sessionStorage");
  } catch (error) {
    lab.notify(messageOf(error));
  }
}

function openSaved(): void {
  // After a change the link in the address is stale, and a reload or a copied address would bring it back.
  autosave = new Autosave(lab, () => location.hash && history.replaceState(null, "", address));
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit.type === "navigate") autosave.forgetTab();
  if (!autosave.open("sessionStorage", show)) autosave.open("localStorage", show);
}

function reportHeight(): void {
  const height = Math.ceil(lab.getBoundingClientRect().height);
  parent.postMessage({ type: "margin-lab:height", height }, "*");
  parent.postMessage({ subject: "lti.frameResize", height }, "*");
}

lab.setAttribute("site", address);
if (parent === window) {
  lab.whenReady(openSaved);
} else {
  document.documentElement.classList.add("framed");
  new ResizeObserver(reportHeight).observe(lab);
}
lab.whenReady(openLink);
addEventListener("hashchange", () => lab.whenReady(openLink));

// With nothing focused, a paste goes to the body, and the whole page is the lab's.
document.body.addEventListener("paste", ({ target, clipboardData }) => {
  const forwarded = Object.assign(new Event("paste"), { clipboardData });
  if (target === document.body) lab.shadowRoot?.querySelector(".app")?.dispatchEvent(forwarded);
});
