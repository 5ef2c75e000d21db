/** The parts of one running element, and the frame loop that ties them together. */
import { exampleScene, listExamples } from "../engine/examples.js";
import { isTrap } from "../engine/instance.js";
import type { PackedScene } from "../engine/packing.js";
import type { Report } from "../engine/report.js";
import { PlotPointer } from "../input/pointer.js";
import { LessonPlayer } from "../lessons/player.js";
import { Importer } from "../share/importer.js";
import { Sharer } from "../share/sharer.js";
import { Activities } from "../state/activities.js";
import { Store } from "../state/store.js";
import { Announcer } from "./announcer.js";
import { Runner } from "./runner.js";
import { Screen } from "./screen.js";

export interface LabHost {
  root(): ParentNode;
  /** The address of a Margin Lab site, for links. */
  site(): string;
  /** Updates the element's HTML now. */
  repaint(): void;
  emit(event: "scenechange" | "solved" | "statechange"): void;
}

/** Browsers give no frames to a hidden tab or iframe, where `settled()` must still resolve. */
const FRAME_TIMEOUT = 100;
/** After this many traps in a row the same work would only trap again, so it waits for the next change. */
const MOST_RECOVERIES = 2;

export class Lab {
  readonly runner = new Runner();
  readonly store: Store;
  readonly screen: Screen;
  readonly announcer: Announcer;
  readonly pointer = new PlotPointer(this);
  readonly activities = new Activities(this);
  readonly lessons = new LessonPlayer(this);
  readonly importer = new Importer(this);
  readonly sharer = new Sharer(this);
  #isSeen = false;
  #isDirty = true;
  #solvedScene: PackedScene | undefined;
  #cancelFrame: (() => void) | undefined;
  #waiters: (() => void)[] = [];
  #traps = 0;

  constructor(readonly host: LabHost) {
    const [{ id }] = listExamples();
    this.store = new Store(exampleScene(id), {
      accept: (scene) => this.#recovering(() => this.runner.accept(scene)),
      changed: (isEdit) => {
        this.refresh();
        if (isEdit) host.emit("scenechange");
      },
    });
    this.store.origin = { id };
    this.screen = new Screen(() => host.root(), this.store);
    this.announcer = new Announcer(() => host.root(), this.store, this.runner);
  }

  get report(): Report | null {
    return this.runner.report;
  }

  /** Asks for a frame in which everything is looked at again. */
  refresh(): void {
    this.#isDirty = true;
    this.#schedule();
  }

  /** An element that nobody sees does no work, unless somebody waits for it. */
  setSeen(isSeen: boolean): void {
    this.#isSeen = isSeen;
    if (isSeen) this.refresh();
  }

  settled(): Promise<void> {
    return new Promise((resolve) => {
      if (!this.#isDirty && !this.runner.unfinished) return resolve();
      this.#waiters.push(resolve);
      this.#schedule();
    });
  }

  /** Stops all work and gives back the WebAssembly memory. The store is kept, so the element can come back. */
  suspend(): void {
    this.#cancelFrame?.();
    [this.#isSeen, this.#isDirty] = [false, true];
    this.announcer.stop();
    this.importer.close();
    this.runner.release();
    this.#release();
  }

  #release(): void {
    for (const resolve of this.#waiters.splice(0)) resolve();
  }

  #schedule(): void {
    if (this.#cancelFrame || !(this.#isSeen || this.#waiters.length > 0)) return;
    const run = (): void => {
      this.#cancelFrame?.();
      try {
        this.#frame();
        this.#traps = 0;
      } catch (error) {
        if (isTrap(error) && this.#traps++ < MOST_RECOVERIES) return this.refresh();
        this.#giveUp(error);
      }
    };
    const frame = requestAnimationFrame(run);
    const timer = this.#waiters.length > 0 ? setTimeout(run, FRAME_TIMEOUT) : undefined;
    this.#cancelFrame = () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      this.#cancelFrame = undefined;
    };
  }

  #frame(): void {
    const { store, runner, host } = this;
    const wasDirty = this.#isDirty;
    this.#isDirty = false;
    const hasNewPicture = runner.advance(store) || wasDirty;
    if (hasNewPicture || runner.unfinished?.lensIsReady) runner.read(store);
    const isLensReady = runner.unfinished?.lensIsReady !== false;
    const { scene } = store;
    if (isLensReady) this.activities.follow();
    if (!runner.unfinished && !this.#isDirty) this.lessons.follow();
    // A lesson may just have changed the scene, and the numbers in hand are not that one's.
    if (scene !== store.scene) return this.#frame();
    host.repaint();
    if (hasNewPicture) this.screen.draw(runner);
    if (isLensReady && this.#solvedScene !== scene) {
      this.#solvedScene = scene;
      this.announcer.solved(() => this.pointer.isDown);
      host.emit("solved");
    }
    if (wasDirty) host.emit("statechange");
    if (runner.unfinished || this.#isDirty || store.state.playing) this.#schedule();
    if (!runner.unfinished && !this.#isDirty) this.#release();
  }

  /** A trap leaves a new instance behind, so once more is worth a try. */
  #recovering(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!isTrap(error)) throw error;
      work();
    }
  }

  #giveUp(error: unknown): void {
    this.store.complain(`The solver failed (${String(error)}). Your scene is kept: undo, or change it, to go on.`);
    this.#cancelFrame?.();
    [this.runner.report, this.runner.unfinished, this.#isDirty] = [null, null, false];
    this.screen.clear();
    this.host.repaint();
    this.#release();
  }
}
