/** The state of the Share dialog. */
import type { Control } from "../display/controls.js";
import type { Messages } from "../display/messages.js";
import { pointCount } from "../engine/packing.js";
import type { LessonPlayer } from "../lessons/player.js";
import { messageOf } from "../text/problems.js";
import type { Snapshot } from "../workspace/snapshot.js";
import { download } from "../ui/files.js";
import { type ExportKind, type Exportable, exported, textOf } from "./exports.js";
import { encodeLink } from "./link.js";
import { type Shared, elementSnippet, iframeSnippet } from "./snippets.js";

export type ShareTab = "link" | "element" | "iframe" | "files";

interface Options {
  tab: ShareTab;
  controls: readonly Control[];
  locked: boolean;
  site: string;
}

export interface Shareable extends Exportable {
  readonly lessons: Pick<LessonPlayer, "source" | "ownArrangement" | "ownSnapshot">;
  readonly messages: Messages;
  /** The address of a Margin Lab site, for links. */
  site(): string;
  refresh(): void;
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

  constructor(private readonly source: Shareable) {}

  /** Whether the page has said where the site is. */
  get knowsSite(): boolean {
    return this.source.site() !== "";
  }

  /** Starts from what is on show. */
  prepare(): void {
    const { controls, locked } = this.source.lessons.ownArrangement;
    this.choose({ controls, locked, site: this.source.site() || this.options.site });
  }

  choose(changes: Partial<Options>): void {
    const options = (this.options = { ...this.options, ...changes });
    [this.snippet, this.fileText] = [null, null];
    this.source.refresh();
    if (options.tab === "files") return;
    const finish = (text: string, isError: boolean): void => {
      if (this.options === options) this.snippet = { text, isError };
      this.source.refresh();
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
      this.source.refresh();
    });
  }

  async copy(box: HTMLTextAreaElement | null | undefined): Promise<void> {
    box?.select();
    try {
      await navigator.clipboard.writeText(box?.value ?? "");
      this.source.messages.tell("Copied.");
    } catch {
      this.source.messages.tell("This page may not use the clipboard. The text is selected: copy it with Ctrl + C.");
    }
  }

  #shared(): Shared {
    const [{ lessons }, { controls, locked }] = [this.source, this.options];
    return { state: lessons.ownSnapshot({ controls, locked }), lesson: lessons.source };
  }

  async #write({ tab, site }: Options): Promise<string> {
    const { scene, origin } = this.source.document.own;
    this.preview = null;
    if (!origin && pointCount(scene) > MOST_POINTS) {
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
      await use(await exported(this.source, kind, () => this.#shared()));
    } catch (error) {
      this.source.messages.complain(error);
    }
  }
}
