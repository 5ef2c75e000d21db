/** What each entry of the tab's history shows, so that a reload, Back and Forward all bring the right scene. */
import { controlsWritten, CONTROLS } from "../display/controls.js";
import type { MarginLabElement } from "../element/public.js";
import { decodeLink, isLink } from "../share/link.js";
import { messageOf } from "../text/problems.js";
import { Autosave, type Place } from "./autosave.js";
import { Shelf } from "./shelf.js";

const DELAY_MILLISECONDS = 400;
/** Saving a large scene takes long, so the next save waits this many times as long again. */
const REST = 4;

const UNSAVED =
  "This scene is not saved: the browser has no room for it. Save it as a file under Data, or forget older scenes there.";

const address = (): string => location.href.split("#")[0];

export class Visits {
  readonly #shelf = new Shelf(() => localStorage);
  readonly #autosave: Autosave;
  /** What the site shows to somebody who has kept nothing. */
  readonly #first: object;
  #isUnsaved = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #saveMilliseconds = 0;

  constructor(private readonly lab: MarginLabElement) {
    this.#first = { state: lab.state };
    this.#autosave = new Autosave(lab, this.#shelf, {
      // After an edit the link in the address is stale, and a copied address would bring it back.
      remember: (place) => history.replaceState(place, "", place && "id" in place ? address() : undefined),
      setUnsaved: (isUnsaved) => {
        if (isUnsaved !== this.#isUnsaved) lab.warn(isUnsaved ? UNSAVED : null);
        this.#isUnsaved = isUnsaved;
      },
    });
    lab.addEventListener("statechange", () => this.#saveSoon());
    lab.addEventListener("scenereplace", () => this.#autosave.turnPage());
    lab.addEventListener("scenechange", () => lab.lesson || this.#autosave.noteEdit());
    document.addEventListener("visibilitychange", () => this.#save());
    addEventListener("pagehide", () => this.#save());
    addEventListener("beforeunload", (event) => {
      this.#save();
      if (this.#isUnsaved) event.preventDefault();
    });
    addEventListener("storage", () => {
      this.#offerRecent();
      this.#saveSoon();
    });
    addEventListener("popstate", () => lab.whenReady(() => this.#travel()));
    this.#offerRecent();
  }

  /** Opens what the page was loaded for. */
  async arrive(): Promise<void> {
    if (await this.#openEntry()) return;
    const [latest] = this.#shelf.list();
    this.#openLatest();
    if (latest?.isFromLink && !latest.isDisposable)
      this.lab.notify("Your edits to a shared scene are kept under Data, in Recent scenes.");
  }

  async #travel(): Promise<void> {
    // The entry that was left is out of reach, and the new one must not be taken for it.
    const [entry, url] = [history.state as Place, location.href];
    this.#save();
    history.replaceState(entry, "", url);
    if (await this.#openEntry()) return;
    // An anchor, or a link that was refused, leaves the scene as it is.
    if (location.hash) history.replaceState(this.#autosave.place, "");
    else this.#openLatest();
  }

  /** Shows what this entry of the history names, and says whether it names anything that opens. */
  async #openEntry(): Promise<boolean> {
    const [place, fragment] = [history.state as Place, location.hash.slice(1)];
    if (place && "id" in place) {
      const hasOpened = this.#autosave.has(place.id) && this.#openKept(place.id);
      if (hasOpened) this.#autosave.adopt();
      return hasOpened;
    }
    // Format 1 kept the edits to a link's scene here, until the tab was closed.
    const linked = place?.linked ?? (fragment ? null : takeTabAutosave());
    if (!linked && !isLink(fragment)) return false;
    try {
      this.#autosave.openLoose(linked ? JSON.parse(linked) : await decodeLink(fragment), true);
      if (linked) history.replaceState({ linked }, "");
      return true;
    } catch (error) {
      this.lab.notify(messageOf(error));
      return false;
    }
  }

  #openLatest(): void {
    const latest = this.#shelf.list().find(({ isFromLink }) => !isFromLink);
    if (!latest || !this.#openKept(latest.id)) this.#autosave.openLoose(this.#first, false);
  }

  #openKept(id: string, adapt?: (state: object) => object): boolean {
    try {
      this.#autosave.open(id, adapt);
      return true;
    } catch (error) {
      this.#shelf.setAsideUnread(id);
      this.lab.notify(`Your last scene could not be opened. ${messageOf(error)}`);
      return false;
    }
  }

  #offerRecent(): void {
    this.lab.offerRecent({
      list: () =>
        this.#shelf
          .list()
          .filter(({ isDisposable }) => !isDisposable)
          .map(({ id, title, time }) => ({ id, title, time, isOnShow: id === this.#autosave.id })),
      open: (id) => {
        this.#save();
        this.#autosave.adopt();
        // It is the user's own now, whatever a link once hid or locked.
        const asOwn = (state: object): object => ({ ...state, controls: controlsWritten(CONTROLS), locked: false });
        if (!this.#openKept(id, asOwn)) return;
        history.pushState(null, "", address());
        this.#autosave.adopt();
      },
      remove: (id) => {
        this.#shelf.remove(id);
        this.#offerRecent();
      },
    });
  }

  #saveSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), DELAY_MILLISECONDS + REST * this.#saveMilliseconds);
  }

  #save(): void {
    const start = performance.now();
    clearTimeout(this.#timer);
    this.#autosave.save();
    this.#saveMilliseconds = performance.now() - start;
  }
}

function takeTabAutosave(): string | null {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    const content = sessionStorage.getItem("margin-lab");
    sessionStorage.removeItem("margin-lab");
    return visit.type === "navigate" ? null : content;
  } catch {
    return null;
  }
}
