/** Keeps the site's state across reloads. */
import type { MarginLabElement } from "../element/public.js";
import { messageOf, parseJson } from "../state/reading.js";

const KEY = "margin-lab";
/** An autosave that could not be opened, perhaps a later release's, is moved here instead of being overwritten. */
const UNREAD_KEY = "margin-lab-unread";
const DELAY_MILLISECONDS = 400;

/** `undefined` where the browser forbids storage. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function openAutosave(lab: MarginLabElement, open: (content: unknown) => void): void {
  const saved = storage()?.getItem(KEY);
  if (!saved) return;
  try {
    open(parseJson(saved, "It"));
  } catch (error) {
    storage()?.removeItem(KEY);
    storage()?.setItem(UNREAD_KEY, saved);
    lab.notify(`Your last scene could not be opened. ${messageOf(error)}`);
  }
}

/** Saves after each change, once things are still. `saved` is called when what is on show is safely stored. */
export function keepSaving(lab: MarginLabElement, current: () => string, saved: () => void): void {
  let [last, hasWarned] = [current(), false];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const save = (): void => {
    clearTimeout(timer);
    const now = current();
    if (now === last) return;
    last = now;
    try {
      localStorage.setItem(KEY, now);
      hasWarned = false;
      saved();
    } catch {
      if (!hasWarned)
        lab.notify("This scene will not survive a reload: the browser has no room for it. Save it under Data.");
      hasWarned = true;
    }
  };
  lab.addEventListener("statechange", () => {
    clearTimeout(timer);
    timer = setTimeout(save, DELAY_MILLISECONDS);
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}
