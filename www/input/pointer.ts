/** Mouse, pen and fingers on the plot. A finger scrolls the page unless it lands on something that it can move. */
import type { Lab } from "../element/lab.js";
import { type Pair, byAxis, panned, pointNear, viewportOf, zoomed } from "../state/view.js";
import { type Gesture, gap, gestureAt } from "./gestures.js";

/** How far a pointer may wander and still be a tap. */
const SLOP = { mouse: 2, finger: 8 };

export class PlotPointer {
  readonly #pointers = new Map<number, Pair>();
  #active: { gesture: Gesture; start: Pair; slop: number; hasMoved: boolean } | undefined;

  constructor(private readonly lab: Lab) {}

  get isDown(): boolean {
    return this.#pointers.size > 0;
  }

  readonly down = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    const [start, isFinger] = [this.lab.screen.pixelOf(event), event.pointerType === "touch"];
    // A host such as reveal.js would take the drag for a swipe.
    event.stopPropagation();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, start);
    this.lab.store.endGesture();
    this.#active = undefined;
    if (this.#pointers.size > 1) return;
    this.#active = {
      gesture: gestureAt(this.lab, start, isFinger),
      start,
      slop: isFinger ? SLOP.finger : SLOP.mouse,
      hasMoved: false,
    };
    this.#active.gesture.press?.();
  };

  readonly move = (event: PointerEvent): void => {
    const [before, pixel] = [this.#pointers.get(event.pointerId), this.lab.screen.pixelOf(event)];
    if (!before) return this.#hover(event.currentTarget as Element, pixel);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, pixel);
    if (other) return this.#pinch(other, before, pixel);
    if (!this.#active) return;
    this.#active.hasMoved ||= gap(this.#active.start, pixel) >= this.#active.slop;
    if (this.#active.hasMoved) this.#active.gesture.move?.(pixel);
  };

  readonly up = (event: PointerEvent): void => {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (event.type === "pointerup" && this.#active?.hasMoved === false) this.#active.gesture.tap?.();
    this.#active = undefined;
    this.lab.store.endGesture();
  };

  /** Follows `down` for the same finger, and is the last chance to keep the browser from scrolling. */
  readonly touchStart = {
    passive: false,
    handleEvent: (event: TouchEvent): void => {
      if (event.cancelable && (event.touches.length > 1 || this.#active?.gesture.holdsFinger)) event.preventDefault();
    },
  };

  /** The wheel belongs to the page until the plot has focus. */
  readonly wheel = {
    passive: false,
    handleEvent: (event: WheelEvent): void => {
      const { store, screen } = this.lab;
      if (!screen.plot?.matches(":focus")) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      const factor = Math.exp(Math.max(-0.5, Math.min(0.5, -pixels / (event.ctrlKey ? 100 : 600))));
      store.set({ view: zoomed(store.state.view, screen.viewport, factor, screen.pixelOf(event)) });
    },
  };

  readonly clickRuler = (event: MouseEvent): void => {
    const { store, screen, runner } = this.lab;
    store.select(
      runner.use((session) => session.pointOnRuler(screen.look, ...screen.pixelOf(event, screen.ruler))) ?? null,
    );
  };

  #hover(plot: Element, pixel: Pair): void {
    const { store, screen } = this.lab;
    plot.toggleAttribute("data-over-point", pointNear(store.scene, screen.viewport, pixel, 13 * screen.zoom) !== null);
  }

  #pinch(other: Pair, before: Pair, now: Pair): void {
    const { store, screen } = this.lab;
    const middle = byAxis((axis) => (other[axis] + now[axis]) / 2);
    const view = panned(
      store.state.view,
      screen.viewport,
      byAxis((axis) => (now[axis] - before[axis]) / 2),
    );
    const factor = Math.max(10, gap(other, now)) / Math.max(10, gap(other, before));
    store.set({ view: zoomed(view, viewportOf(view, store.scene.frame, screen.viewport.size), factor, middle) });
  }
}
