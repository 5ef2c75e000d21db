/** The state of the Share dialog. */
import type { Lab } from "../element/lab.js";
import { pointCount } from "../engine/packing.js";
import { messageOf } from "../state/reading.js";
import { type Snapshot, displayOf, snapshotOf } from "../state/snapshot.js";
import type { Control } from "../state/vocabulary.js";
import { type ExportKind, download, exported, textOf } from "./exports.js";
import { encodeLink } from "./link.js";
import { type Shared, elementSnippet, iframeSnippet } from "./snippets.js";

export type ShareTab = "link" | "element" | "iframe" | "files";

interface Options {
  tab: ShareTab;
  controls: readonly Control[];
  locked: boolean;
  site: string;
}

const SCRIPT_NAME = "margin-lab.embed.js";
/** Longer text makes a text box crawl. */
const LONGEST_TEXT = 3e6;
/** No link or pasted snippet holds more listed points than this, so they are not even written out. */
const MOST_POINTS = 100_000;

/** A site keeps this script beside its page, so the script's folder is the best guess at one. */
const scriptSource = (document.currentScript as HTMLScriptElement | null)?.src;
const likelySite = scriptSource ? new URL(".", scriptSource).href : "";

export class Sharer {
  options: Options = { tab: "link", controls: [], locked: false, site: likelySite };
  snippet: { text: string; isError: boolean } | null = null;
  fileText: string | null = null;
  preview: HTMLElement | null = null;

  constructor(private readonly lab: Lab) {}

  open(): void {
    const { store, lessons, host } = this.lab;
    const { controls, locked } = lessons.own?.display ?? store.state;
    store.set({ dialog: "share", message: null });
    this.choose({ controls, locked, site: host.site() || this.options.site });
  }

  choose(changes: Partial<Options>): void {
    const options = (this.options = { ...this.options, ...changes });
    [this.snippet, this.fileText] = [null, null];
    this.lab.refresh();
    if (options.tab === "files") return;
    const finish = (text: string, isError: boolean): void => {
      if (this.options === options) this.snippet = { text, isError };
      this.lab.refresh();
    };
    this.#write(options).then(
      (text) => finish(text, false),
      (error: unknown) => finish(messageOf(error), true),
    );
  }

  save(kind: ExportKind): Promise<void> {
    return this.#withFile(kind, download);
  }

  showAsText(kind: ExportKind): Promise<void> {
    return this.#withFile(kind, async (file) => {
      if (file.size > LONGEST_TEXT) throw new Error("That file is too large to show as text. Download it instead.");
      this.fileText = await textOf(file);
      this.lab.refresh();
    });
  }

  async copy(box: HTMLTextAreaElement | null | undefined): Promise<void> {
    box?.select();
    try {
      await navigator.clipboard.writeText(box?.value ?? "");
      this.lab.store.tell("Copied.");
    } catch {
      this.lab.store.tell("This page may not use the clipboard. The text is selected: copy it with Ctrl + C.");
    }
  }

  #shared(): Shared {
    const { store, lessons } = this.lab;
    const { controls, locked } = this.options;
    const state = snapshotOf(lessons.own ?? store, { ...(lessons.own?.display ?? displayOf(store)), controls, locked });
    return { state, lesson: lessons.source };
  }

  async #write({ tab, site }: Options): Promise<string> {
    const { store } = this.lab;
    this.preview = null;
    if (!store.origin && pointCount(store.scene) > MOST_POINTS) {
      throw new Error("This scene is too big for a link or a snippet. Share it as one HTML file, or save it as JSON.");
    }
    const shared = this.#shared();
    this.preview = Object.assign(document.createElement("margin-lab"), shared satisfies { state: Snapshot });
    const address = URL.canParse(site) ? new URL(site) : null;
    if (tab === "element") return elementSnippet(shared, address ? new URL(SCRIPT_NAME, address).href : SCRIPT_NAME);
    if (!address)
      throw new Error(
        "A link needs the full address of a Margin Lab site. Without one, share the element or one HTML file.",
      );
    address.hash = await encodeLink(shared);
    return tab === "link" ? address.href : iframeSnippet(address.href);
  }

  async #withFile(kind: ExportKind, use: (file: File) => unknown): Promise<void> {
    try {
      await use(await exported(this.lab, kind, () => this.#shared()));
    } catch (error) {
      this.lab.store.complain(error);
    }
  }
}
