/** The keyboard: select, grab, move, release. A key that is handled never reaches the host page. */
import type { Lab } from "../element/lab.js";
import { pointAt, pointCount } from "../engine/packing.js";
import { keeping, moved, relabelled } from "../state/edits.js";
import { type Pair, byAxis, panned, toPixel, toRoundPosition, viewAround, zoomed } from "../state/view.js";
import { number } from "../state/format.js";
import { addPoint } from "./gestures.js";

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
  ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
  ["?", "This list"],
];

const ARROWS: Partial<Record<string, Pair>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const STEP = { small: 4, large: 20, pan: 40 };

function pixelOf({ store, screen }: Lab, point: number): Pair {
  const [x, y] = pointAt(store.scene, point);
  return toPixel(screen.viewport, x, y);
}

/** Pans just enough to keep the selected point on show. */
function follow(lab: Lab, point: number): void {
  const [{ store, screen }, pixel] = [lab, pixelOf(lab, point)];
  const shift = byAxis((axis) => Math.max(16, Math.min(screen.viewport.size[axis] - 16, pixel[axis])) - pixel[axis]);
  if (shift.some(Boolean)) store.set({ view: panned(store.state.view, screen.viewport, shift) });
}

function walk(lab: Lab, direction: number): void {
  const { store, announcer } = lab;
  const count = pointCount(store.scene);
  if (count === 0) return announcer.say("There are no points. Press A to add one.");
  const point = ((store.state.selected ?? (direction > 0 ? -1 : 0)) + direction + count) % count;
  store.endGesture();
  store.select(point);
  follow(lab, point);
  const [x, y, classIndex] = pointAt(store.scene, point);
  void lab.settled().then(() => {
    const role = { none: "", margin: ", support vector on the margin", bound: ", support vector at C" }[
      lab.report?.point?.fit?.role ?? "none"
    ];
    announcer.say(
      `Point ${point + 1} of ${count}, ${store.scene.classes[classIndex]}, at ${number(x)}, ${number(y)}${role}`,
    );
  });
}

function arrow(lab: Lab, direction: Pair, isLarge: boolean): void {
  const { store, screen } = lab;
  const { selected, hold, locked, view } = store.state;
  if (selected !== null && hold !== "none" && !locked) {
    const [x, y] = pointAt(store.scene, selected);
    const from = pixelOf(lab, selected);
    const to = toRoundPosition(
      screen.viewport,
      byAxis((axis) => from[axis] + direction[axis] * (isLarge ? STEP.large : STEP.small)),
    );
    store.edit(moved(store.scene, selected, direction[0] ? [to[0], y] : [x, to[1]]), "keys");
    follow(lab, selected);
  } else if (isLarge) {
    store.set({
      view: panned(
        view,
        screen.viewport,
        byAxis((axis) => -direction[axis] * STEP.pan),
      ),
    });
  } else {
    walk(lab, direction[0] + direction[1]);
  }
}

function grab(lab: Lab): void {
  const { store, announcer } = lab;
  const { selected, hold, locked } = store.state;
  if (selected === null) return walk(lab, 1);
  if (locked) return announcer.say("The points are locked.");
  store.endGesture();
  store.set({ hold: hold === "grabbed" ? "none" : "grabbed" });
  announcer.say(
    hold === "grabbed" ? "Released." : `Grabbed point ${selected + 1}. Arrows move it, and Enter releases it.`,
  );
}

function escape({ store, announcer }: Lab): void {
  if (store.state.hold !== "grabbed") return store.select(null);
  if (store.isMidGesture) store.travel("undo");
  store.set({ hold: "none" });
  announcer.say("Put back.");
}

function chooseClass({ store, announcer }: Lab, choose: (current: number) => number): void {
  const { selected, currentClass, locked } = store.state;
  const classIndex = choose(selected === null ? currentClass : pointAt(store.scene, selected)[2]);
  if (locked || classIndex < 0 || classIndex >= store.scene.classes.length) return;
  store.set({ currentClass: classIndex });
  if (selected !== null) store.edit(relabelled(store.scene, selected, classIndex));
  announcer.say(
    `${selected === null ? "The current class" : `Point ${selected + 1}`} is now ${store.scene.classes[classIndex]}.`,
  );
}

export function deleteSelected({ store, announcer }: Lab): void {
  const { selected, locked } = store.state;
  if (selected === null || locked) return;
  store.edit(keeping(store.scene, (point) => point !== selected));
  announcer.say(`Deleted point ${selected + 1}.`);
}

function add(lab: Lab): void {
  const { selected, locked } = lab.store.state;
  if (locked) return;
  const { size } = lab.screen.viewport;
  addPoint(
    lab,
    byAxis((axis) => (selected === null ? size[axis] / 2 : pixelOf(lab, selected)[axis] + STEP.large)),
    "grabbed",
  );
  lab.announcer.say(`Added and grabbed point ${pointCount(lab.store.scene)}.`);
}

export function zoomBy({ store, screen }: Lab, factor: number): void {
  store.set({ view: zoomed(store.state.view, screen.viewport, factor) });
}

function actionFor(lab: Lab, { key, shiftKey }: KeyboardEvent): (() => void) | undefined {
  const { store } = lab;
  const direction = ARROWS[key];
  if (direction) return () => arrow(lab, direction, shiftKey);
  if (/^[1-9]$/.test(key)) return () => chooseClass(lab, () => Number(key) - 1);
  const actions: [string[], () => void][] = [
    [["n"], () => walk(lab, 1)],
    [["p"], () => walk(lab, -1)],
    [["enter", " "], () => grab(lab)],
    [store.state.selected === null ? [] : ["escape"], () => escape(lab)],
    [["a"], () => add(lab)],
    [[","], () => chooseClass(lab, (current) => current - 1)],
    [["."], () => chooseClass(lab, (current) => current + 1)],
    [["delete", "backspace"], () => deleteSelected(lab)],
    [["+", "="], () => zoomBy(lab, 1.25)],
    [["-"], () => zoomBy(lab, 0.8)],
    [["f"], () => store.set({ view: viewAround(store.scene) })],
    [["?"], () => store.set({ dialog: "display" })],
  ];
  return actions.find(([keys]) => keys.includes(key.toLowerCase()))?.[1];
}

function handle(event: KeyboardEvent, action: () => void): void {
  event.preventDefault();
  event.stopPropagation();
  action();
}

export function onPlotKey(lab: Lab, event: KeyboardEvent): void {
  const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(lab, event);
  if (action) handle(event, action);
}

/** Keys anywhere in the element. A host cannot see into it, and would take typing for its own shortcuts. */
export function onAnyKey({ store }: Lab, event: KeyboardEvent): void {
  const [target, key] = [event.target as Element, event.key.toLowerCase()];
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && !target.matches("textarea, [type=text]")) {
    return handle(event, () => store.travel(key === "y" || event.shiftKey ? "redo" : "undo"));
  }
  const isPressing = target.matches("button, summary") && (key === " " || key === "enter");
  if (!key.startsWith("page") && (isPressing || target.closest("input, select, textarea, dialog")))
    event.stopPropagation();
}
