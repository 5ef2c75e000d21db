/** The files that can be saved. */
import type { Lab } from "../element/lab.js";
import { exampleOf } from "../engine/examples.js";
import { unpackScene } from "../engine/packing.js";
import { settingsOf } from "../state/format.js";
import type { Store } from "../state/store.js";
import { type Shared, offlinePage } from "./snippets.js";

/** The function that the build wraps the whole script in. Its source is the script, with no request to make. */
declare const marginLabScript: () => void;

export type ExportKind = "svg" | "png" | "csv" | "scene" | "html";

const PNG_RATIO = 3;

function captionOf({ scene, pinned, origin }: Store): string {
  const lines = [settingsOf(scene), pinned && `Pinned: ${settingsOf(pinned)}`, exampleOf(origin)?.credit];
  return lines.filter(Boolean).join("\n");
}

function png({ runner, screen, store }: Lab): Promise<Blob> {
  const canvas = document.createElement("canvas");
  runner.use((session) => session.drawWhole(canvas, screen.look, captionOf(store), PNG_RATIO));
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The figure is too large for a PNG. Save it as SVG.")),
    ),
  );
}

/** Waits for the results first, so that no file holds half of them. */
export async function exported(lab: Lab, kind: ExportKind, shared: () => Shared): Promise<File> {
  const { runner, screen, store } = lab;
  if (kind !== "scene" && kind !== "html") await lab.settled();
  const file = (content: BlobPart, name: string, type: string): File =>
    new File([content], `margin-lab${name}`, { type });
  switch (kind) {
    case "svg":
      return file(
        runner.use((session) => session.svg(screen.look, captionOf(store))),
        ".svg",
        "image/svg+xml",
      );
    case "png":
      return file(await png(lab), ".png", "image/png");
    case "csv":
      // The boundary's decoder would drop a leading BOM, so the bytes cross as they are.
      return file(runner.use((session) => session.csv()) as Uint8Array<ArrayBuffer>, "-results.csv", "text/csv");
    case "scene":
      return file(JSON.stringify(unpackScene(store.scene)), "-scene.json", "application/json");
    case "html":
      return file(offlinePage(shared(), `(${marginLabScript.toString()})()`), ".html", "text/html");
  }
}

export function download(file: File): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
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
