import type { TableOptions, TableReading } from "../api/types.js";
import { type Engine, guarded } from "./instance.js";
import type { PackedScene } from "./packing.js";
import type { Preview } from "./report.js";

export type TableSource = string | ArrayBuffer | ArrayBufferView;

/** Throws if a table of this many bytes is over the limit. */
export function admitTableSize(size: number): void {
  guarded((engine) => engine.admitFileSize(size));
}

/** The small embed is built without the table reader. */
export const readsTables = (): boolean => guarded((engine) => "Table" in engine);

function bytesOf(source: TableSource): Uint8Array {
  if (typeof source === "string") {
    admitTableSize(source.length);
    return new TextEncoder().encode(source);
  }
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  throw new Error("bytesOrText must be a string, a Uint8Array or an ArrayBuffer");
}

/** A table in the module's memory, until it is freed. */
export class ParsedTable {
  readonly #table: ReturnType<Engine["Table"]["parse"]>;

  /** Of `options`, it takes `header` and `decimal`. The rest are for reading. */
  constructor(source: TableSource, options: TableOptions = {}) {
    if (!readsTables())
      throw new Error("This embed reads saved scenes, but no tables. Open the table on the Margin Lab site.");
    const bytes = bytesOf(source);
    admitTableSize(bytes.length);
    this.#table = guarded((engine) => engine.Table.parse(bytes, options));
  }

  preview(options: TableOptions): Preview {
    return guarded(() => this.#table.preview(options) as Preview);
  }

  read(options: TableOptions): Omit<TableReading, "scene"> & { scene: PackedScene } {
    return guarded(() => this.#table.read(options) as ReturnType<ParsedTable["read"]>);
  }

  free(): void {
    this.#table.free();
  }
}
