/** Mouse, pen and fingers on the plot. A finger scrolls the page unless it lands on something that it can move. */
import { type Pair, byAxis, panned, pointNear, viewportOf, zoomed } from "../display/view.js";
import type { Handle } from "../features/feature.js";
import { guarded } from "../ui/refusal.js";
import { type Gesture, REACH, gap, gestureAt } from "./gestures.js";
import { type Plot, zoomBy } from "./plot.js";

/** How far a pointer may wander and still be a tap. */
const SLOP = { mouse: 2, finger: 8 };
/** The wheel's pixels that zoom by a factor of e. A trackpad's pinch comes as a wheel with Ctrl, in small steps. */
const WHEEL_PIXELS = { plain: 600, pinch: 100, line: 30 };

export class PlotPointer {
  readonly #pointers = new Map<number, Pair>();
  #active: { gesture: Gesture; start: Pair; slop: number; hasMoved: boolean } | undefined;

  /** `ownsWheel` says that there is no page to scroll, so the plain wheel may zoom too. */
  constructor(
    private readonly plot: Plot,
    private readonly handles: () => Handle[],
    private readonly ownsWheel: () => boolean,
  ) {}

  get isDown(): boolean {
    return this.#pointers.size > 0;
  }

  readonly down = guarded((event: PointerEvent): void => {
    if (event.button !== 0) return;
    const [start, isFinger] = [this.plot.screen.pixelOf(event), event.pointerType === "touch"];
    // A host such as reveal.js would take the drag for a swipe.
    event.stopPropagation();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, start);
    // A second finger shows that the first one began a pinch, and meant no edit.
    if (this.#pointers.size > 1) return this.#finish("cancel-gesture");
    this.#finish("end-gesture");
    this.#active = {
      gesture: gestureAt(this.plot, this.handles(), start, isFinger),
      start,
      slop: isFinger ? SLOP.finger : SLOP.mouse,
      hasMoved: false,
    };
    this.#active.gesture.press?.();
  });

  readonly move = guarded((event: PointerEvent): void => {
    const [before, pixel] = [this.#pointers.get(event.pointerId), this.plot.screen.pixelOf(event)];
    if (!before) return this.#hover(event.currentTarget as Element, pixel);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, pixel);
    if (other) return this.#pinch(other, before, pixel);
    if (!this.#active) return;
    this.#active.hasMoved ||= gap(this.#active.start, pixel) >= this.#active.slop;
    if (this.#active.hasMoved) this.#active.gesture.move?.(pixel);
  });

  readonly up = guarded((event: PointerEvent): void => {
    if (!this.#pointers.delete(event.pointerId)) return;
    const [active, isLifted] = [this.#active, event.type === "pointerup"];
    this.#finish(isLifted ? "end-gesture" : "cancel-gesture");
    if (isLifted && active?.hasMoved === false) active.gesture.tap?.();
  });

  /** Follows `down` for the same finger, and is the last chance to keep the browser from scrolling. */
  readonly touchStart = {
    passive: false,
    handleEvent: (event: TouchEvent): void => {
      if (event.cancelable && (event.touches.length > 1 || this.#active?.gesture.holdsFinger)) event.preventDefault();
    },
  };

  /** As over an embedded map, the wheel scrolls the page, and zooms with Ctrl. */
  readonly wheel = {
    passive: false,
    handleEvent: (event: WheelEvent): void => {
      const isPinch = event.ctrlKey || event.metaKey;
      if (!isPinch && !this.ownsWheel()) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_PIXELS.line);
      const power = -pixels / (isPinch ? WHEEL_PIXELS.pinch : WHEEL_PIXELS.plain);
      zoomBy(this.plot, Math.exp(Math.max(-0.5, Math.min(0.5, power))), this.plot.screen.pixelOf(event));
    },
  };

  readonly clickRuler = (event: MouseEvent): void =>
    this.plot.display.selectFitted(this.plot.screen.pointOnRuler(event));

  #finish(type: "end-gesture" | "cancel-gesture"): void {
    this.#active = undefined;
    this.plot.document.apply({ type });
    // What waits for the pointer to come up, such as a lesson's check, needs a frame even if nothing was edited.
    this.plot.display.set({});
  }

  #hover(canvas: Element, pixel: Pair): void {
    const { display, screen } = this.plot;
    const point = pointNear(display.worked, screen.viewport, pixel, REACH.mouse * screen.zoom);
    canvas.toggleAttribute("data-over-point", point !== null);
  }

  #pinch(other: Pair, before: Pair, now: Pair): void {
    const { document, display, screen } = this.plot;
    const middle = byAxis((axis) => (other[axis] + now[axis]) / 2);
    const shift = byAxis((axis) => (now[axis] - before[axis]) / 2);
    const view = panned(display.state.view, screen.viewport, shift);
    const factor = Math.max(10, gap(other, now)) / Math.max(10, gap(other, before));
    display.set({ view: zoomed(view, viewportOf(view, document.scene.frame, screen.viewport.size), factor, middle) });
  }
}
