/** The files that can be saved. */
import type { Document } from "../document/document.js";
import { creditOf } from "../engine/credit.js";
import { unpackScene } from "../engine/packing.js";
import type { Screen } from "../input/screen.js";
import { settingsOf } from "../text/format.js";
import { pngOf } from "../ui/files.js";
import type { Runner } from "../workspace/runner.js";
import type { Shared } from "./shared.js";
import { offlinePage } from "./snippets.js";

/** The text of this whole script. The build defines it. */
declare const marginLabSource: () => Promise<string>;

export type ExportKind = "svg" | "png" | "csv" | "scene" | "html";

/** What files are made from. */
export interface Exportable {
  readonly document: Document;
  readonly runner: Runner;
  readonly screen: Screen;
  settled(): Promise<void>;
}

function captionOf({ scene, pin }: Document): string {
  const lines = [settingsOf(scene), pin && `Pinned: ${settingsOf(pin.scene)}`, creditOf(scene)];
  return lines.filter(Boolean).join("\n");
}

function png({ runner, screen, document: shown }: Exportable): Promise<Blob> {
  return pngOf((canvas, ratio) =>
    runner.use((session) => session.drawWhole(canvas, screen.look, captionOf(shown), ratio)),
  );
}

/** Waits for the results first, so that no file holds half of them. */
export async function exported(source: Exportable, kind: ExportKind, shared: () => Shared): Promise<File> {
  const { runner, screen, document: shown } = source;
  if (kind !== "scene" && kind !== "html") await source.settled();
  const file = (content: BlobPart, name: string, type: string): File =>
    new File([content], `margin-lab${name}`, { type });
  switch (kind) {
    case "svg":
      return file(
        runner.use((session) => session.svg(screen.look, captionOf(shown))),
        ".svg",
        "image/svg+xml",
      );
    case "png":
      return file(await png(source), ".png", "image/png");
    case "csv":
      // The boundary's decoder would drop a leading BOM, so the bytes cross as they are.
      return file(runner.use((session) => session.csv()) as Uint8Array<ArrayBuffer>, "-results.csv", "text/csv");
    case "scene":
      return file(JSON.stringify(unpackScene(shown.scene)), "-scene.json", "application/json");
    case "html":
      return file(offlinePage(shared(), await marginLabSource()), ".html", "text/html");
  }
}

/** A PNG becomes a data URL. */
export function textOf(file: File): Promise<string> {
  if (file.type !== "image/png") return file.text();
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(file);
  });
}
