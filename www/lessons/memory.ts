/** Progress in the browser's storage, for an element that is asked to `remember`. Where there is none, lessons play on. */
import { readProgress } from "./answers.js";
import type { Progress } from "./public.js";

const KEY = "margin-lab-progress";

export function recalled(): Progress {
  try {
    return readProgress(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    return {};
  }
}

/** Other lessons' attempts stay as they are stored, since another tab may be at work on them. */
export function remember(attempts: Progress): void {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...recalled(), ...attempts }));
  } catch {
    // Storage is blocked or full. The attempt lasts as long as the page.
  }
}
