/** Handing a file to the user. */

const PNG_RATIO = 3;

/** `draw` is given a blank canvas, and the device pixels to put in each CSS pixel. */
export function pngOf(draw: (canvas: HTMLCanvasElement, ratio: number) => void): Promise<Blob> {
  const canvas = Object.assign(document.createElement("canvas"), { dir: "ltr" });
  draw(canvas, PNG_RATIO);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The figure is too large for a PNG. Save it as SVG.")),
    ),
  );
}

export function download(file: File): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
