/** What only the site does: open links, survive a reload, and tell a host page its height. */
import type { MarginLabElement } from "../element/public.js";
import { decodeLink, isLink } from "../share/link.js";
import { messageOf } from "../state/reading.js";
import { keepSaving, openAutosave } from "./autosave.js";

const lab = document.querySelector("margin-lab") as MarginLabElement;
const isFramed = parent !== window;
const address = location.href.split("#")[0];
/** A link with hidden controls is somebody's figure. Saving it would leave the site without them for good. */
let isVisiting = false;

function open(content: unknown): void {
  const { state, lesson } = (content ?? {}) as Partial<Pick<MarginLabElement, "state" | "lesson">>;
  lab.state = state as object;
  if (lesson) lab.lesson = lesson;
}

async function openLink(): Promise<void> {
  const fragment = location.hash.slice(1);
  if (!isLink(fragment)) return;
  try {
    open(await decodeLink(fragment));
    isVisiting = true;
  } catch (error) {
    lab.notify(messageOf(error));
  }
}

function reportHeight(): void {
  const height = Math.ceil(lab.getBoundingClientRect().height);
  parent.postMessage({ type: "margin-lab:height", height }, "*");
  parent.postMessage({ subject: "lti.frameResize", height }, "*");
}

async function start(): Promise<void> {
  lab.setAttribute("site", address);
  if (isFramed) {
    document.documentElement.classList.add("framed");
    new ResizeObserver(reportHeight).observe(lab);
  }
  await lab.settled();
  if (!lab.model) return;
  if (!isFramed) openAutosave(lab, open);
  await openLink();
  addEventListener("hashchange", () => void openLink());
  // With nothing focused, a paste goes to the body, and the whole page is the lab's.
  document.body.addEventListener("paste", (event) => {
    if (event.target === document.body)
      lab.shadowRoot?.querySelector(".app")?.dispatchEvent(new ClipboardEvent("paste", event));
  });
  if (!isFramed) keepSaving(lab);
}

void start();
