/** What one pointer does between going down and coming up, for each tool. */
import type { Point } from "../api/types.js";
import type { Lab } from "../element/lab.js";
import { pointAt, pointCount } from "../engine/packing.js";
import { keeping, moved, withPoints } from "../state/edits.js";
import { handlesOf } from "../state/guess.js";
import {
  type Pair,
  byAxis,
  distanceFrom,
  panned,
  pointNear,
  toPixel,
  toPosition,
  toRoundPosition,
} from "../state/view.js";

export interface Gesture {
  /** Whether a finger that starts it must not scroll the page. */
  holdsFinger: boolean;
  press?(): void;
  move?(pixel: Pair): void;
  /** The pointer came up where it went down. */
  tap?(): void;
}

const BRUSH_RADIUS = 22;
/** The brush leaves a point for every so many pixels that it travels. */
const BRUSH_SPACING = 9;
const ERASER_RADIUS = 20;

export const gap = (from: Pair, to: Pair): number => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** Evenly spaced places along a stroke, so that a quick hand leaves no holes. */
function trail(start: Pair, spacing: number, visit: (pixels: Pair[]) => void): Gesture {
  let last = start;
  return {
    holdsFinger: true,
    press: () => visit([start]),
    move(pixel) {
      const [from, length] = [last, gap(last, pixel)];
      const along = (_: unknown, step: number): Pair =>
        byAxis((axis) => from[axis] + ((pixel[axis] - from[axis]) * (step + 1) * spacing) / length);
      const pixels = Array.from({ length: Math.floor(length / spacing) }, along);
      last = pixels.at(-1) ?? last;
      if (pixels.length > 0) visit(pixels);
    },
  };
}

function brush({ store, screen }: Lab, start: Pair): Gesture {
  const scattered = ([x, y]: Pair): Point => {
    const [angle, radius] = [2 * Math.PI * Math.random(), BRUSH_RADIUS * Math.sqrt(Math.random())];
    return [
      ...toRoundPosition(screen.viewport, [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]),
      store.state.currentClass,
    ];
  };
  return trail(start, BRUSH_SPACING, (pixels) => store.edit(withPoints(store.scene, pixels.map(scattered)), "brush"));
}

function eraser({ store, screen }: Lab, start: Pair): Gesture {
  return trail(start, ERASER_RADIUS / 3, (pixels) => {
    const distances = pixels.map((pixel) => distanceFrom(store.scene, screen.viewport, pixel));
    store.edit(
      keeping(store.scene, (point) => distances.every((distance) => distance(point) > ERASER_RADIUS ** 2)),
      "erase",
    );
  });
}

function pan({ store, screen }: Lab, start: Pair): (pixel: Pair) => void {
  const [{ view }, { viewport }] = [store.state, screen];
  return (pixel) =>
    store.set({
      view: panned(
        view,
        viewport,
        byAxis((axis) => pixel[axis] - start[axis]),
      ),
    });
}

function dragPoint({ store, screen }: Lab, point: number, start: Pair): Gesture {
  const [x, y] = pointAt(store.scene, point);
  const origin = toPixel(screen.viewport, x, y);
  return {
    holdsFinger: true,
    press: () => store.select(point, "clicked"),
    move(pixel) {
      // An undo or a key may have taken the point away in mid-drag.
      if (store.state.selected !== point) return;
      const { viewport } = screen;
      const target = byAxis((axis) =>
        Math.max(0, Math.min(viewport.size[axis], origin[axis] + pixel[axis] - start[axis])),
      );
      store.edit(moved(store.scene, point, toRoundPosition(viewport, target)), "drag");
    },
  };
}

function dragHandle({ store, screen }: Lab, start: Pair, reach: number): Gesture | undefined {
  const { activity, guess, view } = store.state;
  if (activity !== "guess" || !guess || store.scene.kernel.type !== "linear") return undefined;
  const distance = ({ position }: { position: Pair }): number => gap(toPixel(screen.viewport, ...position), start);
  const [handle] = handlesOf(guess, store.scene.frame, view).sort((a, b) => distance(a) - distance(b));
  if (distance(handle) > reach + 6) return undefined;
  return {
    holdsFinger: true,
    move: (pixel) => store.set({ guess: handle.dragged(toPosition(screen.viewport, pixel)) }),
  };
}

export function addPoint({ store, screen }: Lab, pixel: Pair, hold: "clicked" | "grabbed"): void {
  const point: Point = [...toRoundPosition(screen.viewport, pixel), store.state.currentClass];
  if (store.edit(withPoints(store.scene, [point]))) store.select(pointCount(store.scene) - 1, hold);
}

export function gestureAt(lab: Lab, start: Pair, isFinger: boolean): Gesture {
  const { store, screen } = lab;
  const { tool, locked } = store.state;
  const reach = (isFinger ? 22 : 13) * screen.zoom;
  const handle = dragHandle(lab, start, reach);
  if (handle) return handle;
  if (tool === "brush" && !locked) return brush(lab, start);
  if (tool === "erase" && !locked) return eraser(lab, start);
  const point = pointNear(store.scene, screen.viewport, start, reach);
  const canEdit = tool === "point" && !locked;
  if (canEdit && point !== null) return dragPoint(lab, point, start);
  return {
    holdsFinger: tool === "pan",
    move: tool === "pan" || !isFinger ? pan(lab, start) : undefined,
    tap: () => (canEdit ? addPoint(lab, start, "clicked") : store.select(point)),
  };
}
