/** The element's canvases: their size, their place on the page, and drawing on them. */
import { type Pair, type Viewport, toPixel, viewportOf } from "../display/view.js";
import type { Look } from "../engine/report.js";
import { PAINTED, type PaintedCanvas } from "../ui/canvas.js";
import { type Colours, readColours } from "../ui/colours.js";
import type { Workspace } from "../workspace/workspace.js";

const PROJECTOR_ZOOM = 1.5;
/** Stands in while the plot has no size, as when it is hidden. */
const NOMINAL_SIZE: Pair = [860, 500];

export class Screen {
  #colours: { key: string; values: Colours } | undefined;

  constructor(
    readonly root: () => ParentNode,
    private readonly shown: Pick<Workspace, "document" | "display" | "runner">,
  ) {}

  get plot(): HTMLCanvasElement | null {
    return this.root().querySelector(".plot canvas");
  }

  get ruler(): HTMLCanvasElement | null {
    return this.root().querySelector(".ruler canvas");
  }

  get zoom(): number {
    return this.shown.display.state.projector ? PROJECTOR_ZOOM : 1;
  }

  get viewport(): Viewport {
    const { plot } = this;
    const size: Pair = plot?.clientWidth && plot.clientHeight ? [plot.clientWidth, plot.clientHeight] : NOMINAL_SIZE;
    return viewportOf(this.shown.display.state.view, this.shown.document.scene.frame, size);
  }

  get look(): Look {
    const [{ state }, { scene }] = [this.shown.display, this.shown.document];
    const key = `${state.theme} ${scene.classes.length}`;
    if (this.#colours?.key !== key) {
      this.#colours = {
        key,
        values: readColours(this.root().querySelector(".app") as HTMLElement, scene.classes.length),
      };
    }
    const rulerHeight = this.ruler?.clientHeight ?? 120 * this.zoom;
    return { viewport: this.viewport, theme: this.#colours.values, layers: state.layers, zoom: this.zoom, rulerHeight };
  }

  forgetColours(): void {
    this.#colours = undefined;
  }

  /** A pointer's place in a canvas's own CSS pixels. A host such as reveal.js may have scaled the canvas. */
  pixelOf({ clientX, clientY }: { clientX: number; clientY: number }, canvas = this.plot): Pair {
    if (!canvas) return [0, 0];
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [((clientX - left) * canvas.clientWidth) / width, ((clientY - top) * canvas.clientHeight) / height];
  }

  toClient(x: number, y: number): { x: number; y: number } {
    const { viewport } = this;
    const [across, down] = toPixel(viewport, x, y);
    const { left, top, width, height } = this.plot?.getBoundingClientRect() ?? new DOMRect();
    return { x: left + (across * width) / viewport.size[0], y: top + (down * height) / viewport.size[1] };
  }

  pointOnRuler(event: MouseEvent): number | null {
    const [x, y] = this.pixelOf(event, this.ruler);
    return this.shown.runner.use((session) => session.pointOnRuler(this.look, x, y)) ?? null;
  }

  clear(): void {
    for (const canvas of [this.plot, this.ruler]) if (canvas) canvas.width = 0;
  }

  draw(): void {
    const { plot, ruler } = this;
    if (!plot?.clientWidth || !plot.clientHeight) return;
    this.shown.runner.use((session) => session.draw(plot, ruler, this.look, ratioOf(plot)));
  }

  /** The canvases that features paint for themselves. */
  paintOthers(): void {
    const { runner, document } = this.shown;
    for (const canvas of this.root().querySelectorAll<PaintedCanvas>(PAINTED)) {
      const [size, { look }] = [[canvas.clientWidth, canvas.clientHeight] as Pair, this];
      const { theme, zoom } = look;
      if (size.includes(0)) continue;
      runner.use((session) =>
        canvas.painter({ canvas, session, size, look, theme, zoom, ratio: ratioOf(canvas), scene: document.scene }),
      );
    }
  }
}

/** Device pixels in a CSS pixel. */
function ratioOf(canvas: HTMLCanvasElement): number {
  const hostScale = Math.round((20 * canvas.getBoundingClientRect().width) / canvas.clientWidth) / 20;
  return Math.min(4, devicePixelRatio * Math.max(1, hostScale));
}
