/** Plays a lesson: sets each step's scene, and checks predictions and actions against the live model. */
import type { Lab } from "../element/lab.js";
import { packScene } from "../engine/packing.js";
import { keeping, moved } from "../state/edits.js";
import { oneOf } from "../state/reading.js";
import { displayOf } from "../state/snapshot.js";
import { type Display, type Store, defaultDisplay, freshHistory } from "../state/store.js";
import { LENS_LAYERS } from "../state/vocabulary.js";
import { count, number, percent } from "../state/format.js";
import { type Fact, type Facts, allHold, factsOf } from "./facts.js";
import { type Change, type Lesson, PLACEHOLDER, type Step, readLesson, startingScene } from "./format.js";
import { BUILT_IN_LESSONS } from "./library.js";

type OwnWork = Pick<Store, "scene" | "origin" | "pinned" | "history"> & { display: Display };

interface Outcome {
  /** The choice that came true, if the step is a prediction and one did. */
  right: number | null;
  /** `null` if the step's claims do not hold of the live model. */
  explanation: string | null;
}

const SHARES: string[] = ["agreement", "twoStageTestError", "randomTestError"] satisfies Fact[];

function filledIn(text: string, now: Facts | null, before: Facts | null): string {
  return text.replace(PLACEHOLDER, (_, isBefore: string | undefined, fact: Fact) => {
    const value = (isBefore ? before : now)?.[fact] ?? "…";
    if (typeof value !== "number") return String(value);
    return SHARES.includes(fact) ? percent(value) : Number.isInteger(value) ? count(value) : number(value);
  });
}

export class LessonPlayer {
  lesson: Lesson | null = null;
  /** What the lesson was started from: a built-in one's id, or the data. */
  source: unknown;
  /** The user's own scene and history, kept while a lesson is open. */
  own: OwnWork | null = null;
  index = 0;
  answer: number | null = null;
  outcome: Outcome | null = null;
  #before: Facts | null = null;
  #now: Facts | null = null;
  /** Changes that wait for the model of the moment, which an action or the step's "before" needs. */
  #queue: (() => void)[] = [];

  constructor(private readonly lab: Lab) {}

  get step(): Step | undefined {
    return this.lesson?.steps[this.index];
  }

  get text(): string {
    return filledIn(this.step?.text ?? "", this.#now, this.#before);
  }

  /** Opens a built-in lesson by its id, or one given as data. If that is invalid it throws, and nothing changes. */
  start(source: unknown): void {
    const { store } = this.lab;
    const id =
      typeof source === "string" ? oneOf(BUILT_IN_LESSONS.map((lesson) => lesson.id))(source, "lesson") : undefined;
    const lesson = readLesson(
      BUILT_IN_LESSONS.find((one) => one.id === id) ?? source,
      Object.keys(factsOf(store, null)) as Fact[],
    );
    const { scene, origin, pinned, history } = store;
    this.own ??= { scene, origin, pinned, history, display: displayOf(store) };
    [this.lesson, this.source] = [lesson, structuredClone(source)];
    store.set({ dialog: null, tool: "point" });
    this.goTo(0);
  }

  leave(): void {
    const [{ store }, own] = [this.lab, this.own];
    if (!own) return;
    [this.lesson, this.source, this.own, this.#queue] = [null, undefined, null, []];
    store.open(own.scene, own.origin, false);
    store.history = own.history;
    store.pin(own.pinned);
    store.set({ ...own.display, playing: false });
  }

  goTo(index: number): void {
    const { store } = this.lab;
    [this.index, this.answer, this.outcome, this.#before, this.#now, this.#queue] = [index, null, null, null, null, []];
    const { theme, projector } = store.state;
    // The first scene of a step is no edit of the user's, so it goes into a history that is then dropped.
    store.history = freshHistory();
    store.set({ ...defaultDisplay(store.scene), theme, projector, controls: [], playing: false });
    this.#apply(this.step?.setup ?? {});
    store.history = freshHistory();
  }

  predict(choice: number): void {
    this.answer = choice;
    this.#later(() => this.#apply(this.step?.then ?? {}));
  }

  solve(): void {
    this.#later(() => this.#apply(this.step?.solution ?? {}));
  }

  /** Called in each frame in which nothing is left to compute. */
  follow(): void {
    const { step, lab } = this;
    if (!step) return;
    const now = (this.#now = factsOf(lab.store, lab.report));
    const before = (this.#before ??= now);
    const next = this.#queue.shift();
    if (next) {
      lab.refresh();
      return next();
    }
    const isDone = step.choices ? this.answer !== null : !lab.pointer.isDown && allHold(step.until ?? [], now, before);
    if (this.outcome || !isDone) return;
    const right = step.choices?.findIndex(({ when }) => allHold(when, now, before)) ?? -1;
    const explanation = allHold(step.claims ?? [], now, before) ? filledIn(step.explanation ?? "", now, before) : null;
    this.outcome = { right: right < 0 ? null : right, explanation };
  }

  #later(work: () => void): void {
    this.#queue.push(work);
    this.lab.refresh();
  }

  #apply(change: Change): void {
    const { store, activities } = this.lab;
    const { scene: _, example, settings, move = [], remove = [], action, ...display } = change;
    store.attempt(() => {
      const start = startingScene(change);
      const base = start ?? store.scene;
      let scene = { ...packScene({ ...base, ...settings, points: [] }), points: base.points };
      for (const [index, x, y] of move) scene = moved(scene, index, [x, y]);
      scene = keeping(scene, (index) => !remove.includes(index));
      if (start) store.open(scene, scene.points === start.points ? example : null, false);
      else if (settings ?? scene.points !== base.points) store.edit(scene);
      store.set({ ...(display.lens && { layers: LENS_LAYERS[display.lens] }), ...display });
    });
    if (action === "pin") store.pin(store.scene);
    if (action === "snap-guess") this.#later(() => activities.snapGuess());
    if (action === "keep-support-vectors") this.#later(() => activities.keepSupportVectors());
  }
}
