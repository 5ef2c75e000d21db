/** One element's state: the scene with its history, and everything about how it is shown. */
import type { Recipe } from "../api/types.js";
import { exampleScene } from "../engine/examples.js";
import { type PackedScene, pointCount } from "../engine/packing.js";
import type { Guess, Paging, SweptParameter } from "../engine/report.js";
import { History } from "./history.js";
import { messageOf } from "./reading.js";
import { viewAround } from "./view.js";
import {
  type Activity,
  CONTROLS,
  type Control,
  LENS_LAYERS,
  type Layer,
  type Lens,
  type Theme,
  type Tool,
  type View,
} from "./vocabulary.js";

/** The example that a scene's points still are. */
export interface Origin extends Partial<Recipe> {
  id: string;
}

/** What a link restores, beside the scene. */
export interface Display {
  lens: Lens;
  layers: readonly Layer[];
  controls: readonly Control[];
  view: View;
  theme: Theme;
  projector: boolean;
  locked: boolean;
  selected: number | null;
  /** The threshold whose two slabs are in focus. */
  pair: number | null;
  repair: boolean;
  activity: Activity | null;
  /** The step on show of the solver, or of a core set's growth. */
  step: number;
  /** The slab whose growth is on show. */
  slab: number;
  swept: SweptParameter;
  guess: Guess | null;
  /** Whether the optimum is shown beside the guess. */
  reveal: boolean;
}

/** What lasts only while the page is open. */
export interface Transient {
  tool: Tool;
  currentClass: number;
  /** Whether arrow keys move the selected point: after a click, or after grabbing it by keyboard. */
  hold: "none" | "clicked" | "grabbed";
  playing: boolean;
  sweepStopped: boolean;
  paging: Paging;
  /** The outcome of the last action, until the next edit. */
  message: { text: string; isError: boolean } | null;
  /** The notices that have been closed. */
  dismissed: string[];
  explains: boolean;
  showsAllLayers: boolean;
  dialog: "lessons" | "data" | "share" | "classes" | "display" | null;
}

/** One step of history. It has a view if the step that followed it replaced the whole scene. */
interface Step {
  scene: PackedScene;
  origin: Origin | null;
  view?: View;
}

export interface StoreHost {
  /** Throws if the solvers would refuse the scene, and otherwise hands it to them. */
  accept(scene: PackedScene): void;
  /** Something changed. `isEdit` if it was the scene, by the user's hand. */
  changed(isEdit: boolean): void;
}

export const freshHistory = (): History<Step> => new History((step) => step.scene.points.buffer.byteLength);

export function defaultDisplay(scene: PackedScene): Display {
  return {
    lens: "margins",
    layers: LENS_LAYERS.margins,
    controls: CONTROLS,
    view: viewAround(scene),
    theme: "auto",
    projector: false,
    locked: false,
    selected: null,
    pair: null,
    repair: false,
    activity: null,
    step: 0,
    slab: 0,
    swept: "C",
    guess: null,
    reveal: false,
  };
}

export class Store {
  origin: Origin | null = null;
  /** The scene whose fit is shown as a ghost. */
  pinned: PackedScene | null = null;
  history = freshHistory();
  state: Readonly<Display & Transient>;
  /** Edits that name the same gesture make one step of history. */
  #gesture: string | null = null;

  constructor(
    public scene: PackedScene,
    private readonly host: StoreHost,
  ) {
    this.state = {
      ...defaultDisplay(scene),
      tool: "point",
      currentClass: 0,
      hold: "none",
      playing: false,
      sweepStopped: false,
      paging: { key: "point", descending: false, page: null, size: 25 },
      message: null,
      dismissed: [],
      explains: false,
      showsAllLayers: false,
      dialog: null,
    };
  }

  get isMidGesture(): boolean {
    return this.#gesture !== null;
  }

  shows(...controls: Control[]): boolean {
    return controls.some((control) => this.state.controls.includes(control));
  }

  set(changes: Partial<Display & Transient>): void {
    const state = { ...this.state, ...changes };
    const selected = state.selected !== null && state.selected < pointCount(this.scene) ? state.selected : null;
    const currentClass = Math.min(state.currentClass, this.scene.classes.length - 1);
    this.state = { ...state, selected, currentClass, hold: selected === null ? "none" : state.hold };
    this.host.changed(false);
  }

  /** Chooses a lens and its layers. What was open under the plot belonged to the last one. */
  setLens(lens: Lens): void {
    if (lens !== this.state.lens) this.set({ lens, layers: LENS_LAYERS[lens], activity: null, playing: false });
  }

  select(selected: number | null, hold: Transient["hold"] = "none"): void {
    this.set({ selected, hold, paging: { ...this.state.paging, page: null } });
  }

  pin(scene: PackedScene | null): void {
    this.pinned = scene;
    this.host.changed(false);
  }

  tell(text: string): void {
    this.set({ message: { text, isError: false } });
  }

  complain(error: unknown): void {
    this.set({ message: { text: messageOf(error), isError: true } });
  }

  /** Runs an action of the user's. If it throws, the page says why, and it gives false. */
  attempt(action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      this.complain(error);
      return false;
    }
  }

  /** An undoable change that keeps the view. A scene that cannot be solved is refused with a message. */
  edit(scene: PackedScene, gesture: string | null = null): boolean {
    const before = this.scene;
    if (scene === before) return true;
    return this.attempt(() => {
      this.host.accept(scene);
      if (gesture === null || gesture !== this.#gesture) this.history.record({ scene: before, origin: this.origin });
      this.#gesture = gesture;
      this.#show({ scene, origin: scene.points === before.points ? this.origin : null }, true);
    });
  }

  endGesture(): void {
    this.#gesture = null;
    this.host.changed(false);
  }

  /** Replaces the whole scene, undoably, and fits the view to it. Throws if it cannot be solved. */
  open(scene: PackedScene, origin: Origin | null = null, isEdit = true, gesture: string | null = null): void {
    this.host.accept(scene);
    if (gesture === null || gesture !== this.#gesture) {
      this.history.record({ scene: this.scene, origin: this.origin, view: this.state.view });
    }
    this.#gesture = gesture;
    this.pinned = null;
    this.#show({ scene, origin, view: viewAround(scene) }, isEdit);
  }

  openExample({ id, ...recipe }: Origin, isEdit = true): void {
    this.open(exampleScene(id, recipe), { id, ...recipe }, isEdit);
  }

  travel(direction: "undo" | "redo"): void {
    const { scene, origin } = this;
    const step = this.history.travel(direction, (next) => ({ scene, origin, view: next.view && this.state.view }));
    if (!step) return;
    this.#gesture = null;
    this.host.accept(step.scene);
    this.#show(step, true);
  }

  #show({ scene, origin, view }: Step, isEdit: boolean): void {
    // After a removal the same index would be another point.
    const isRenumbered = pointCount(scene) !== pointCount(this.scene);
    [this.scene, this.origin] = [scene, origin];
    this.set({
      message: null,
      ...(isRenumbered && { selected: null }),
      ...(view && { view, selected: null, pair: null, guess: null, step: 0, slab: 0, dismissed: [] }),
    });
    this.host.changed(isEdit);
  }
}
