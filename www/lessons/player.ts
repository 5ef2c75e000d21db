/** Plays a lesson: sets each step's scene, and checks predictions and actions against the live model. */
import type { View } from "../display/view.js";
import { edit } from "../document/commands.js";
import { type Edit, keeping, moving, setting } from "../document/edits.js";
import { packScene } from "../engine/packing.js";
import type { Facts } from "../features/feature.js";
import { FEATURES } from "../features/list.js";
import { count, number, percent } from "../text/format.js";
import { oneOf } from "../text/reading.js";
import { type Arrangement, arrangementFrom } from "../workspace/arrangement.js";
import { type Snapshot, arrange, arrangeAfresh, arrangementOf, snapshotOf } from "../workspace/snapshot.js";
import type { Workspace } from "../workspace/workspace.js";
import { allHold } from "./conditions.js";
import { type Change, type Lesson, PLACEHOLDER, type Step, readLesson, startingScene } from "./format.js";
import { BUILT_IN_LESSONS } from "./library.js";

interface Outcome {
  /** The choice that came true, if the step is a prediction and one did. */
  right: number | null;
  /** `null` if the step's claims do not hold of the live model. */
  explanation: string | null;
}

/** How far the user has come in one step. */
interface Progress {
  readonly index: number;
  answer: number | null;
  outcome: Outcome | null;
  before: Facts | null;
  now: Facts | null;
  /** Changes that wait for the model of the moment, which an action or the step's "before" needs. */
  readonly queue: (() => void)[];
}

const freshStep = (index: number): Progress => ({
  index,
  answer: null,
  outcome: null,
  before: null,
  now: null,
  queue: [],
});

const SHARES = FEATURES.flatMap(({ shares = [] }) => shares);

function filledIn(text: string, { now, before }: Progress): string {
  return text.replace(PLACEHOLDER, (_, isBefore: string | undefined, fact: string) => {
    const value = (isBefore ? before : now)?.[fact] ?? "…";
    if (typeof value !== "number") return String(value);
    return SHARES.includes(fact) ? percent(value) : Number.isInteger(value) ? count(value) : number(value);
  });
}

function editOf({ settings, move = [], remove = [] }: Change): Edit {
  return (start) => {
    // Checking writes out the settings' defaults.
    const { C, kernel, formulation, slab, classWeights } = packScene({
      ...start,
      ...settings,
      points: [],
      test: undefined,
    });
    const edits = [
      setting({ C, kernel, formulation, slab, classWeights }),
      ...move.map(([index, x, y]) => moving(index, [x, y])),
      keeping((index) => !remove.includes(index)),
    ];
    return edits.reduce((scene, next) => next(scene), start);
  };
}

export class LessonPlayer {
  /** The open lesson, what it was started from (a built-in one's id, or the data), and what the user had on show. */
  #open: { lesson: Lesson; source: unknown; own: Arrangement; home: View } | null = null;
  #progress = freshStep(0);

  constructor(
    private readonly workspace: Workspace,
    private readonly refresh: () => void,
  ) {}

  get lesson(): Lesson | null {
    return this.#open?.lesson ?? null;
  }

  get source(): unknown {
    return this.#open?.source;
  }

  get progress(): Readonly<Pick<Progress, "index" | "answer" | "outcome">> {
    return this.#progress;
  }

  get step(): Step | undefined {
    return this.lesson?.steps[this.#progress.index];
  }

  get text(): string {
    return filledIn(this.step?.text ?? "", this.#progress);
  }

  /** How the user's own work is shown, or was until the lesson began. */
  get ownArrangement(): Arrangement {
    return this.#open?.own ?? arrangementOf(this.workspace);
  }

  /** The user's own work, whether or not a lesson is open. */
  ownSnapshot(changes: Partial<Arrangement> = {}): Snapshot {
    return snapshotOf(this.workspace.document.own, { ...this.ownArrangement, ...changes });
  }

  /** A built-in lesson by its id, or one given as data. Throws if it is invalid. */
  read(source: unknown): Lesson {
    const ids = BUILT_IN_LESSONS.map(({ id }) => id);
    const data = typeof source === "string" ? BUILT_IN_LESSONS[ids.indexOf(oneOf(ids)(source, "lesson"))] : source;
    return readLesson(data, Object.keys(this.workspace.facts), Object.keys(this.#actions()));
  }

  /** If the lesson is invalid it throws, and nothing changes. */
  start(source: unknown): void {
    const { document, display } = this.workspace;
    const [lesson, home] = [this.read(source), this.#open?.home ?? display.home];
    this.#open = { lesson, source: structuredClone(source), own: this.ownArrangement, home };
    document.apply({ type: "set-aside" }, "lesson");
    display.set({ dialog: null, tool: "point" });
    this.goTo(0);
  }

  leave(): void {
    if (!this.#open) return;
    const [{ own, home }, { document, display }] = [this.#open, this.workspace];
    this.#open = null;
    document.apply({ type: "take-back" }, "lesson");
    arrangeAfresh(this.workspace, own);
    display.home = home;
  }

  goTo(index: number): void {
    const { theme, projector } = this.workspace.display.state;
    this.#progress = freshStep(index);
    arrangeAfresh(this.workspace, { theme, projector, controls: [] });
    this.#apply(this.step?.setup ?? {});
  }

  predict(choice: number): void {
    this.#progress.answer = choice;
    this.#later(() => this.#apply(this.step?.then ?? {}));
  }

  solve(): void {
    this.#later(() => this.#apply(this.step?.solution ?? {}));
  }

  /** Called in each frame in which nothing is left to compute. */
  follow(isPointerDown: boolean): void {
    const [step, progress] = [this.step, this.#progress];
    if (!step) return;
    const now = (progress.now = this.workspace.facts);
    const before = (progress.before ??= now);
    const next = progress.queue.shift();
    if (next) {
      this.refresh();
      return next();
    }
    const isDone = step.choices ? progress.answer !== null : !isPointerDown && allHold(step.until ?? [], now, before);
    if (progress.outcome || !isDone) return;
    const right = step.choices?.findIndex(({ when }) => allHold(when, now, before)) ?? -1;
    const explanation = allHold(step.claims ?? [], now, before) ? filledIn(step.explanation ?? "", progress) : null;
    progress.outcome = { right: right < 0 ? null : right, explanation };
  }

  #actions(): Record<string, () => void> {
    return { ...this.workspace.actions("lesson"), pin: () => this.workspace.document.apply({ type: "pin" }, "lesson") };
  }

  #later(work: () => void): void {
    this.#progress.queue.push(work);
    this.refresh();
  }

  #apply(change: Change): void {
    const { document, messages } = this.workspace;
    const { example, action } = change;
    messages.attempt(() => {
      const start = startingScene(change);
      const scene = editOf(change)(start ?? document.scene);
      const origin = (!change.scene && scene.points === start?.points && example) || null;
      document.apply(start ? { type: "open", scene, origin } : edit(() => scene), "lesson");
      arrange(this.workspace, arrangementFrom(change));
    });
    if (action) this.#later(() => messages.attempt(this.#actions()[action]));
  }
}
