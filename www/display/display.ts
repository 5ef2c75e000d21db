/** How the document is shown, whatever the lens. */
import type { Change } from "../document/document.js";
import { listing } from "../document/edits.js";
import { type PackedScene, pointCount } from "../engine/packing.js";
import type { Layer, PointSet } from "../engine/report.js";
import { followedKeys, freshKeys } from "./class-keys.js";
import { CONTROLS, type Control } from "./controls.js";
import { type View, viewAround } from "./view.js";

export const THEMES = ["auto", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

export type Tool = "point" | "brush" | "erase" | "pan";

export type DialogName = "about" | "lessons" | "data" | "share" | "classes" | "display";

/** The gesture of a point that is held by keyboard. */
export const GRAB = "grab";

/** What a link restores. */
export interface Appearance {
  layers: readonly Layer[];
  controls: readonly Control[];
  view: View;
  theme: Theme;
  projector: boolean;
  selected: number | null;
}

/** What lasts only while the page is open. */
interface Transient {
  tool: Tool;
  /** The points that the tools and the keyboard work on, and that `selected` counts among. */
  pointSet: PointSet;
  currentClass: number;
  /** Whether arrow keys move the selected point: after a click, or after grabbing it by keyboard. */
  hold: "none" | "clicked" | "grabbed";
  explains: boolean;
  showsAllLayers: boolean;
  /** On a phone, whether the header's menu is open. */
  showsMenu: boolean;
  dialog: DialogName | null;
}

export type DisplayState = Appearance & Transient;

export function defaultAppearance(scene: PackedScene, layers: readonly Layer[]): Appearance {
  return { layers, controls: CONTROLS, view: viewAround(scene), theme: "auto", projector: false, selected: null };
}

export class Display {
  #state: Readonly<DisplayState>;
  #scene: PackedScene;
  #classKeys: readonly number[];
  /** The view in which each replaced scene was last seen, for an undo to go back to. */
  readonly #views = new WeakMap<PackedScene, View>();
  /** The view that the host gave, which Reset goes back to. */
  home: View;

  constructor(
    scene: PackedScene,
    layers: readonly Layer[],
    private readonly changed: () => void,
  ) {
    this.#scene = scene;
    this.#classKeys = freshKeys(scene.classes);
    this.#state = {
      ...defaultAppearance(scene, layers),
      tool: "point",
      pointSet: "training",
      currentClass: 0,
      hold: "none",
      explains: false,
      showsAllLayers: false,
      showsMenu: false,
      dialog: null,
    };
    this.home = this.#state.view;
  }

  get state(): Readonly<DisplayState> {
    return this.#state;
  }

  /** A key for each class, which follows it when it is moved or renamed. */
  get classKeys(): readonly number[] {
    return this.#classKeys;
  }

  /** The scene, with the points that the tools work on as its `points`. */
  get worked(): PackedScene {
    return listing(this.#scene, this.#state.pointSet);
  }

  /** The selected point, if it is in this list. */
  selectedIn(set: PointSet): number | null {
    return this.#state.pointSet === set ? this.#state.selected : null;
  }

  shows(...controls: Control[]): boolean {
    return controls.some((control) => this.#state.controls.includes(control));
  }

  set(changes: Partial<DisplayState>): void {
    const state = { ...this.#state, ...changes };
    const pointSet = state.layers.includes("test-points") ? state.pointSet : "training";
    // An index into the other list would be another point.
    const wanted = pointSet === this.#state.pointSet ? state.selected : (changes.selected ?? null);
    const selected = wanted !== null && wanted < pointCount(listing(this.#scene, pointSet)) ? wanted : null;
    const currentClass = Math.min(state.currentClass, this.#scene.classes.length - 1);
    this.#state = { ...state, pointSet, selected, currentClass, hold: selected === null ? "none" : state.hold };
    this.changed();
  }

  /** As `set`, for what the host or a lesson gives. */
  give(changes: Partial<Appearance>): void {
    this.home = changes.view ?? this.home;
    this.set({ ...changes, pointSet: "training" });
  }

  select(selected: number | null, hold: Transient["hold"] = "none"): void {
    this.set({ selected, hold });
  }

  /** Selects a training point, whichever list the tools were on. */
  selectFitted(selected: number | null): void {
    this.set({ selected, hold: "none", pointSet: "training" });
  }

  fitView(): void {
    this.set({ view: viewAround(this.#scene) });
  }

  /** Keeps the view, the selection and the current class true to a changed document. */
  follow({ before, after, extent, gesture, by }: Change): void {
    const { view, selected, currentClass, hold, pointSet } = this.#state;
    const currentKey = this.#classKeys[currentClass];
    this.#scene = after.scene;
    this.#classKeys = followedKeys(before.scene.classes, this.#classKeys, after.scene.classes);
    const isReplaced = extent === "open" || extent === "redraw";
    // After a removal the same index would be another point.
    const isRenumbered =
      isReplaced || pointCount(listing(before.scene, pointSet)) !== pointCount(listing(after.scene, pointSet));
    // After any other command, Escape could no longer put the point back.
    const isReleased = hold === "grabbed" && gesture !== GRAB;
    const followed = extent === "open" ? -1 : this.#classKeys.indexOf(currentKey);
    // A view's extent is in the frame's units.
    const needsNewView = isReplaced || String(before.scene.frame.unit) !== String(after.scene.frame.unit);
    if (needsNewView) this.#views.set(before.scene, view);
    this.set({
      view: needsNewView ? (this.#views.get(after.scene) ?? viewAround(after.scene)) : view,
      selected: isRenumbered ? null : selected,
      currentClass: followed < 0 ? currentClass : followed,
      hold: isReleased ? "none" : hold,
    });
    if (isReplaced && by !== "user") this.home = this.#state.view;
  }
}
