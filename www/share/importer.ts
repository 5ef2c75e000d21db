/** Files and text on their way in. The scene on show changes only at the very end, and undoably. */
import type { TableOptions } from "../api/types.js";
import type { Lab } from "../element/lab.js";
import { packScene } from "../engine/packing.js";
import type { Preview } from "../engine/report.js";
import { ParsedTable, admitTableSize } from "../engine/table.js";
import { parseJson, within } from "../state/reading.js";
import { restore } from "../state/snapshot.js";
import { plural } from "../state/format.js";

export class Importer {
  preview: Preview | null = null;
  options: TableOptions = {};
  #table: ParsedTable | undefined;

  constructor(private readonly lab: Lab) {}

  /** Dropping and pasting belong to the host page unless the Data control is on show. */
  get #isOpenToInput(): boolean {
    return this.lab.store.shows("data");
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
      this.lab.store.complain(error);
    }
  }

  openText(text: string): void {
    this.lab.store.attempt(() => this.#open(new TextEncoder().encode(text)));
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
    this.lab.store.attempt(() => (this.preview = this.#table?.preview(this.options) ?? null));
    this.lab.refresh();
  }

  accept(): void {
    const { store } = this.lab;
    store.attempt(() => {
      if (!this.#table) return;
      const { scene, skipped } = this.#table.read({ ...this.options, bins: this.preview?.bins ?? undefined });
      store.open(scene);
      this.close();
      store.set({ dialog: null });
      if (skipped.length > 0) store.tell(`Imported, with ${plural(skipped.length, "row")} skipped.`);
    });
  }

  close(): void {
    this.#table?.free();
    [this.#table, this.preview, this.options] = [undefined, null, {}];
    this.lab.refresh();
  }

  #open(bytes: Uint8Array): void {
    const { store } = this.lab;
    if (/^\s*\{/.test(new TextDecoder().decode(bytes.subarray(0, 256)))) return this.#openJson(bytes);
    const table = new ParsedTable(bytes);
    this.close();
    this.#table = table;
    this.preview = table.preview({});
    store.set({ dialog: "data", message: null });
  }

  #openJson(bytes: Uint8Array): void {
    const { store, lessons } = this.lab;
    const text = within("The file is not UTF-8 text", () => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    const content = parseJson(text, "The file") as object;
    if ("steps" in content) lessons.start(content);
    else if ("scene" in content) restore(store, content);
    else store.open(packScene(content));
    store.set({ dialog: null });
  }
}
