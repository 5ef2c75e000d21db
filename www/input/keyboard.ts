/** The keyboard: select, grab, move, release. A key that is handled never reaches the host page. */
import { GRAB } from "../display/display.js";
import { type Pair, byAxis, panned, toPixel, toRoundPosition } from "../display/view.js";
import type { Document } from "../document/document.js";
import { movingAlong, relabelling } from "../document/edits.js";
import { pointAt, pointCount } from "../engine/packing.js";
import type { Handle } from "../features/feature.js";
import { isBeingTyped } from "../ui/fields.js";
import { type Plot, addPoint, deletePoint, zoomBy, editPoints } from "./plot.js";

/** What a screen reader is told. */
export interface Voice {
  say(text: string): void;
  describe(point: number): void;
}

export type Keyed = Plot & { readonly announcer: Voice; handles(): Handle[] };

export const SHORTCUTS = [
  ["Arrows", "Walk through the points, or move a grabbed or clicked one"],
  ["N, P", "Next point, previous point"],
  ["Enter, Space", "Grab or release the selected point"],
  ["Shift + arrows", "Move in larger steps, or pan"],
  ["Escape", "Put a grabbed point back, or deselect"],
  ["A", "Add a point of the current class, and grab it"],
  ["1 to 9, comma, full stop", "Give the selected point a class, or choose the current class"],
  ["Delete", "Delete the selected point"],
  ["+, −, F", "Zoom in, zoom out, fit to the data"],
  ["Ctrl + wheel", "Zoom where the pointer is"],
  ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
  ["?", "This list"],
];

const ARROWS: Partial<Record<string, Pair>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** In pixels. `edge` is how near to the edge of the plot a point may come before the view follows it. */
const STEP = { small: 4, large: 20, pan: 40, edge: 16 };

function pixelOf({ display, screen }: Plot, point: number): Pair {
  const [x, y] = pointAt(display.worked, point);
  return toPixel(screen.viewport, x, y);
}

/** Pans just enough to keep the selected point on show. */
function follow(plot: Plot, point: number): void {
  const [{ display }, { viewport }, pixel] = [plot, plot.screen, pixelOf(plot, point)];
  const shift = byAxis(
    (axis) => Math.max(STEP.edge, Math.min(viewport.size[axis] - STEP.edge, pixel[axis])) - pixel[axis],
  );
  if (shift.some(Boolean)) display.set({ view: panned(display.state.view, viewport, shift) });
}

function walk(plot: Keyed, direction: number): void {
  const { document, display, announcer } = plot;
  const count = pointCount(display.worked);
  if (count === 0) return announcer.say("There are no points. Press A to add one.");
  const point = ((display.state.selected ?? (direction > 0 ? -1 : 0)) + direction + count) % count;
  document.apply({ type: "end-gesture" });
  display.select(point);
  follow(plot, point);
  announcer.describe(point);
}

function arrow(plot: Keyed, direction: Pair, isLarge: boolean): void {
  const { document, display, screen } = plot;
  const { selected, hold, view } = display.state;
  const pointer = plot.handles().find(({ isPointer }) => isPointer);
  if (pointer) {
    const [from, step] = [toPixel(screen.viewport, ...pointer.position), isLarge ? STEP.large : STEP.small];
    const to = toRoundPosition(
      screen.viewport,
      byAxis((axis) => from[axis] + direction[axis] * step),
    );
    pointer.drag(byAxis((axis) => (direction[axis] ? to[axis] : pointer.position[axis])));
  } else if (selected !== null && hold !== "none" && !document.locked) {
    const [from, step, axis] = [
      pixelOf(plot, selected),
      isLarge ? STEP.large : STEP.small,
      direction[0] ? 0 : 1,
    ] as const;
    const to = toRoundPosition(screen.viewport, [from[0] + direction[0] * step, from[1] + direction[1] * step]);
    editPoints(plot, movingAlong(selected, axis, to[axis]), GRAB);
    follow(plot, selected);
  } else if (isLarge) {
    display.set({ view: panned(view, screen.viewport, [-direction[0] * STEP.pan, -direction[1] * STEP.pan]) });
  } else {
    walk(plot, direction[0] + direction[1]);
  }
}

function grab(plot: Keyed): void {
  const { document, display, announcer } = plot;
  const { selected, hold } = display.state;
  if (selected === null) return walk(plot, 1);
  if (document.locked) return announcer.say("The points are locked.");
  document.apply({ type: "end-gesture" });
  display.set({ hold: hold === "grabbed" ? "none" : "grabbed" });
  announcer.say(
    hold === "grabbed" ? "Released." : `Grabbed point ${selected + 1}. Arrows move it, and Enter releases it.`,
  );
}

function escape({ document, display, announcer }: Keyed): void {
  if (display.state.hold !== "grabbed") return display.select(null);
  document.apply({ type: "cancel-gesture" });
  display.set({ hold: "none" });
  announcer.say("Put back.");
}

function chooseClass(plot: Keyed, choose: (current: number) => number): void {
  const { document, display, announcer } = plot;
  const [{ selected, currentClass, hold }, { locked }, scene] = [display.state, document, display.worked];
  const classIndex = choose(selected === null ? currentClass : pointAt(scene, selected)[2]);
  if (locked || classIndex < 0 || classIndex >= scene.classes.length) return;
  display.set({ currentClass: classIndex });
  if (selected !== null) editPoints(plot, relabelling(selected, classIndex), hold === "grabbed" ? GRAB : undefined);
  announcer.say(
    `${selected === null ? "The current class" : `Point ${selected + 1}`} is now ${scene.classes[classIndex]}.`,
  );
}

function deleteSelected(plot: Keyed): void {
  const { selected } = plot.display.state;
  if (selected === null || plot.document.locked) return;
  deletePoint(plot, selected);
  plot.announcer.say(`Deleted point ${selected + 1}.`);
}

function add(plot: Keyed): void {
  if (plot.document.locked) return;
  const [{ selected }, { size }] = [plot.display.state, plot.screen.viewport];
  const pixel = byAxis((axis) => (selected === null ? size[axis] / 2 : pixelOf(plot, selected)[axis] + STEP.large));
  addPoint(plot, pixel, "grabbed");
  plot.announcer.say(`Added and grabbed point ${pointCount(plot.display.worked)}.`);
}

function actionFor(plot: Keyed, { key, shiftKey }: KeyboardEvent): (() => void) | undefined {
  const { display } = plot;
  const direction = ARROWS[key];
  if (direction) return () => arrow(plot, direction, shiftKey);
  if (/^[1-9]$/.test(key)) return () => chooseClass(plot, () => Number(key) - 1);
  const actions: [string[], () => void][] = [
    [["n"], () => walk(plot, 1)],
    [["p"], () => walk(plot, -1)],
    [["enter", " "], () => grab(plot)],
    [display.state.selected === null ? [] : ["escape"], () => escape(plot)],
    [["a"], () => add(plot)],
    [[","], () => chooseClass(plot, (current) => current - 1)],
    [["."], () => chooseClass(plot, (current) => current + 1)],
    [["delete", "backspace"], () => deleteSelected(plot)],
    [["+", "="], () => zoomBy(plot, 1.25)],
    [["-"], () => zoomBy(plot, 0.8)],
    [["f"], () => display.fitView()],
    [["?"], () => display.set({ dialog: "display" })],
  ];
  return actions.find(([keys]) => keys.includes(key.toLowerCase()))?.[1];
}

function handle(event: KeyboardEvent, action: () => void): void {
  event.preventDefault();
  event.stopPropagation();
  action();
}

export function onPlotKey(plot: Keyed, event: KeyboardEvent): void {
  const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(plot, event);
  if (action) handle(event, action);
}

/** Keys anywhere in the element. A host cannot see into it, and would take typing for its own shortcuts. */
export function onAnyKey(document: Document, event: KeyboardEvent): void {
  const [target, key] = [event.target as Element, event.key.toLowerCase()];
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && !isBeingTyped(target)) {
    const type = key === "y" || event.shiftKey ? "redo" : "undo";
    return handle(event, () => document.allows({ type }) && document.apply({ type }));
  }
  const isPressing = target.matches("button, summary") && (key === " " || key === "enter");
  if (!key.startsWith("page") && (isPressing || target.closest("input, select, textarea, dialog")))
    event.stopPropagation();
}
