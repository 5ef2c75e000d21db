/** The things to try: starting and playing them, and keeping them in step with the scene. */
import type { Lab } from "../element/lab.js";
import { type PackedScene, pointCount } from "../engine/packing.js";
import type { FitReport } from "../engine/report.js";
import { listed, number, plural, thresholdName } from "./format.js";
import { keeping } from "./edits.js";
import { bestGuess, firstGuess } from "./guess.js";
import type { Activity } from "./vocabulary.js";

/** A replay takes about this long, but never less than a frame or more than a second for a step. */
const REPLAY_MILLISECONDS = 15_000;

function thresholdMoves(before: FitReport, after: FitReport): string {
  if (after.thresholds.length !== before.thresholds.length || after.status !== "optimal") {
    return "A class had no support vector and is gone, so the thresholds are not the same ones.";
  }
  const moves = before.thresholds.flatMap(({ value }, index) => {
    const now = after.thresholds[index].value;
    const hasMoved = Math.abs(now - value) > 1e-6 * Math.max(1, Math.abs(value));
    return hasMoved ? [`${thresholdName(index)} moved from ${number(value)} to ${number(now)}`] : [];
  });
  if (moves.length === 0) return "w and the thresholds are just as before.";
  return `w is as before, but ${listed(moves)}: with no margin support vector, a threshold is only the midpoint of an interval.`;
}

export class Activities {
  #lastStepAt = 0;
  /** A scene that was just cut to its support vectors, and the fit to compare its own with. */
  #thinned: { scene: PackedScene; before: FitReport } | undefined;

  constructor(private readonly lab: Lab) {}

  /** How many steps the open replay has. */
  get stepCount(): number {
    const { report } = this.lab;
    return (report?.trace ?? report?.growth)?.steps.length ?? 0;
  }

  toggle(activity: Activity | null): void {
    const { store } = this.lab;
    const { pair, activity: open } = store.state;
    const reset = { step: 0, slab: 2 * (pair ?? 0), playing: false, sweepStopped: false, guess: null, reveal: false };
    store.set({ activity: activity === open ? null : activity, ...reset });
  }

  snapGuess(): void {
    const { store, report } = this.lab;
    if (store.state.guess && report?.fit)
      store.set({ guess: bestGuess(store.state.guess, report.fit, store.scene.frame) });
  }

  keepSupportVectors(): void {
    const { store, runner, report } = this.lab;
    const kept = new Set(runner.use((session) => session.supportVectors()));
    if (!report?.fit || kept.size === 0) return;
    const scene = keeping(store.scene, (point) => kept.has(point));
    if (scene === store.scene) return store.tell("Every point is a support vector already.");
    store.edit(scene);
    this.#thinned = { scene, before: report.fit };
  }

  /** Called in each frame whose lens is complete. */
  follow(): void {
    const { store, report } = this.lab;
    const { activity, guess, view, playing, step, slab, pair } = store.state;
    const lines = (report?.classSizes.filter((size) => size > 0).length ?? 0) - 1;
    if (activity === "guess" && (guess?.offsets.length ?? 0) !== Math.max(0, lines)) {
      store.set({ guess: lines > 0 ? firstGuess(view, lines) : null });
    }
    if (this.#thinned?.scene === store.scene && report?.fit) {
      store.tell(
        `Kept ${plural(pointCount(store.scene), "support vector")}. ${thresholdMoves(this.#thinned.before, report.fit)}`,
      );
    }
    this.#thinned = undefined;
    if (slab > 0 && slab >= 2 * lines) store.set({ slab: 0 });
    if (pair !== null && pair >= lines) store.set({ pair: null });
    if (playing && performance.now() - this.#lastStepAt >= Math.min(1000, REPLAY_MILLISECONDS / this.stepCount)) {
      this.#lastStepAt = performance.now();
      store.set(step + 1 < this.stepCount ? { step: step + 1 } : { playing: false });
    }
  }
}
