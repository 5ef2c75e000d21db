/** Keeps the site's content across reloads. */
import type { MarginLabElement } from "../element/public.js";
import { messageOf, parseJson } from "../state/reading.js";

const KEY = "margin-lab";
/** An autosave that could not be opened, perhaps a later release's, is moved here instead of being overwritten. */
const UNREAD_KEY = "margin-lab-unread";
const DELAY_MILLISECONDS = 400;

/**
 * What came from a link is saved for its tab only, so that following a link never replaces the user's own work, nor
 * leaves the site with somebody's hidden controls.
 */
export type Place = "localStorage" | "sessionStorage";

/** `undefined` where the browser forbids storage. */
function storage(place: Place): Storage | undefined {
  try {
    return window[place];
  } catch {
    return undefined;
  }
}

export class Autosave {
  #place: Place = "localStorage";
  #last: string;
  #hasFailed = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `saved` is called each time a change is safely stored. */
  constructor(
    private readonly lab: MarginLabElement,
    private readonly saved: () => void,
  ) {
    this.#last = this.#content();
    lab.addEventListener("statechange", () => {
      clearTimeout(this.#timer);
      // Writing out a scene that is too large takes long, so after a failure it waits until the page is left.
      if (!this.#hasFailed) this.#timer = setTimeout(() => this.save(), DELAY_MILLISECONDS);
    });
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
  }

  /** Shows what is saved in `place`, and says whether there was any. */
  open(place: Place, show: (content: unknown) => void): boolean {
    const saved = storage(place)?.getItem(KEY);
    if (!saved) return false;
    try {
      show(parseJson(saved, "It"));
      this.follow(place);
      return true;
    } catch (error) {
      storage(place)?.removeItem(KEY);
      storage(place)?.setItem(UNREAD_KEY, saved);
      this.lab.notify(`Your last scene could not be opened. ${messageOf(error)}`);
      return false;
    }
  }

  /** From now on, changes to what is on show are saved in `place`. */
  follow(place: Place): void {
    [this.#place, this.#last] = [place, this.#content()];
  }

  forgetTab(): void {
    storage("sessionStorage")?.removeItem(KEY);
  }

  save(): void {
    const content = this.#content();
    if (content === this.#last) return;
    this.#last = content;
    try {
      window[this.#place].setItem(KEY, content);
      this.#hasFailed = false;
      this.saved();
    } catch {
      if (!this.#hasFailed) {
        this.lab.notify("This scene will not survive a reload: the browser cannot store it. Save it under Data.");
      }
      this.#hasFailed = true;
    }
  }

  #content(): string {
    return JSON.stringify({ state: this.lab.state, lesson: this.lab.lesson });
  }
}
