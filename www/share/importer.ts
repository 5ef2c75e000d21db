/** Files and text on their way in. The scene on show changes only at the very end, and undoably. */
import type { TableOptions } from "../api/types.js";
import { packScene } from "../engine/packing.js";
import type { Preview } from "../engine/report.js";
import { ParsedTable, admitTableSize } from "../engine/table.js";
import type { LessonPlayer } from "../lessons/player.js";
import { plural } from "../text/format.js";
import { parseJson, within } from "../text/reading.js";
import { readSnapshot, restore } from "../workspace/snapshot.js";
import type { Workspace } from "../workspace/workspace.js";

export class Importer {
  preview: Preview | null = null;
  options: TableOptions = {};
  #table: ParsedTable | undefined;

  constructor(
    private readonly workspace: Pick<Workspace, "document" | "display" | "features" | "messages">,
    private readonly lessons: Pick<LessonPlayer, "start">,
    private readonly refresh: () => void,
  ) {}

  /** Dropping and pasting belong to the host page unless the Data control is on show, and the points may change. */
  get #isOpenToInput(): boolean {
    return this.workspace.display.shows("data") && !this.workspace.document.locked;
  }

  readonly dragOver = (event: DragEvent): void => {
    if (this.#isOpenToInput && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };

  readonly drop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (!file || !this.#isOpenToInput) return;
    event.preventDefault();
    void this.openFile(file);
  };

  readonly paste = (event: ClipboardEvent): void => {
    if (!this.#isOpenToInput || (event.composedPath()[0] as Element).matches("input[type=text], textarea")) return;
    // A spreadsheet puts a picture of the cells on the clipboard beside their text.
    const [text, file] = [event.clipboardData?.getData("text/plain"), event.clipboardData?.files[0]];
    event.preventDefault();
    if (text) this.openText(text);
    else if (file) void this.openFile(file);
  };

  async openFile(file: File): Promise<void> {
    try {
      admitTableSize(file.size);
      this.#open(new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      this.workspace.messages.complain(error);
    }
  }

  openText(text: string): void {
    this.workspace.messages.attempt(() => this.#open(new TextEncoder().encode(text)));
  }

  choose(changes: TableOptions): void {
    const { x, y, label, bins } = this.preview ?? {};
    // What the preview showed stays chosen, except that a new class column may have been x or y.
    const isFreed = changes.label !== undefined && [x, y].includes(changes.label as number);
    this.options = {
      ...this.options,
      ...(isFreed ? { x: undefined, y: undefined } : { x, y }),
      label,
      bins: bins ?? undefined,
      ...changes,
    };
    this.workspace.messages.attempt(() => (this.preview = this.#table?.preview(this.options) ?? null));
    this.refresh();
  }

  accept(): void {
    const { document, display, messages } = this.workspace;
    messages.attempt(() => {
      if (!this.#table) return;
      const { scene, skipped } = this.#table.read({ ...this.options, bins: this.preview?.bins ?? undefined });
      document.apply({ type: "open", scene, origin: null });
      this.close();
      display.set({ dialog: null });
      if (skipped.length > 0) messages.tell(`Imported, with ${plural(skipped.length, "row")} skipped.`);
    });
  }

  close(): void {
    this.#table?.free();
    [this.#table, this.preview, this.options] = [undefined, null, {}];
    this.refresh();
  }

  #open(bytes: Uint8Array): void {
    if (/^\s*\{/.test(new TextDecoder().decode(bytes.subarray(0, 256)))) return this.#openJson(bytes);
    const table = new ParsedTable(bytes);
    this.close();
    this.#table = table;
    this.preview = table.preview({});
    this.workspace.messages.clear();
    this.workspace.display.set({ dialog: "data" });
  }

  #openJson(bytes: Uint8Array): void {
    const { document, display } = this.workspace;
    const text = within("The file is not UTF-8 text", () => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    const content = parseJson(text, "The file") as object;
    if ("steps" in content) this.lessons.start(content);
    else if ("scene" in content) restore(this.workspace, readSnapshot(content), "user");
    else document.apply({ type: "open", scene: packScene(content), origin: null });
    display.set({ dialog: null });
  }
}
