/** One step being played in a workspace, on show or out of sight: its setup, the answer, and how that is judged. */
import type { Facts, Notice } from "../features/feature.js";
import { arrangeAfresh } from "../workspace/snapshot.js";
import type { Workspace } from "../workspace/workspace.js";
import { isQuestion, isScored } from "./answers.js";
import { type Moment, changeBetween, makeChange, momentOf } from "./changes.js";
import { allHold, areEqual } from "./conditions.js";
import { type Change, type Step, changeReader } from "./format.js";
import { filledIn } from "./prose.js";
import type { Answer } from "./public.js";

/** What a lesson's `action` can do, by name. */
export const actionsOf = (workspace: Workspace): Record<string, () => void> => ({
  ...workspace.actions("lesson"),
  pin: () => workspace.document.apply({ type: "pin" }, "lesson"),
});

export class StepRun {
  /** The facts when the step began, and when everything last stood still. */
  before: Facts | null = null;
  now: Facts | null = null;
  /** The choice or number, from the moment it is given. */
  given: number | undefined;
  /** There once it is judged. */
  answer: Answer | null = null;
  #isShown = false;
  /** Whether `now` is from after the last change that the step made. */
  #hasCaughtUp = false;
  #work: object = {};
  #start: Moment | undefined;
  #firstNotices: string[] | undefined;
  /** Changes that wait for the model of the moment, which an action or the step's "before" needs. */
  readonly #queue: (() => void)[] = [];

  constructor(
    readonly step: Step,
    private readonly workspace: Workspace,
    private readonly refresh: () => void,
  ) {
    const { theme, projector } = workspace.display.state;
    arrangeAfresh(workspace, { theme, projector, controls: [] });
    this.#make(() => step.setup);
    this.#later(() => {
      this.#start = momentOf(workspace);
      this.#firstNotices = workspace.allNotices.map(({ id }) => id);
    });
  }

  get isJudging(): boolean {
    return this.given !== undefined && !this.answer;
  }

  get text(): string {
    return filledIn(this.step.text, this.now, this.before);
  }

  /** With the numbers of the moment, or `null` while it is not true of the scene. */
  get explanation(): string | null {
    const { step, now, before, answer } = this;
    if (!now || !before || !this.#hasCaughtUp) return null;
    const isAsJudged = !isQuestion(step) || areEqual(this.#expected(now, before), answer?.expected);
    const holds = isAsJudged && allHold([...(step.until ?? []), ...(step.claims ?? [])], now, before);
    return holds ? filledIn(step.explanation ?? "", now, before) : null;
  }

  /** Whether the facts have caught up with everything that was asked for. */
  get isStill(): boolean {
    return this.#hasCaughtUp && !this.workspace.runner.unfinished;
  }

  /** A notice about the step's own scene, or a remedy, would give the answer away. */
  sifted(notices: Notice[]): Notice[] {
    if (this.answer || !isScored(this.step)) return notices;
    return notices.flatMap(({ id, text }) => (this.#firstNotices?.includes(id) === false ? [{ id, text }] : []));
  }

  reply(given: number): void {
    this.given = given;
    this.#later(() => {
      this.#noteWork();
      this.#make(() => this.step.then);
    });
  }

  solve(): void {
    this.#isShown = true;
    this.#later(() => this.#make(() => this.step.solution));
  }

  /** Does again what led to an answer, which is then judged anew. */
  redo({ given, work, shown }: Answer): void {
    const read = (): Change => changeReader(Object.keys(actionsOf(this.workspace)))(work, "work");
    if (work) this.#later(() => this.#make(read));
    if (given !== undefined && isQuestion(this.step)) this.reply(given);
    else if (shown || !work) this.solve();
  }

  /** Called in each frame in which nothing is left to compute. */
  follow(isPointerDown: boolean): void {
    const now = (this.now = this.workspace.facts);
    const before = (this.before ??= now);
    const next = this.#queue.shift();
    this.#hasCaughtUp = !next;
    if (next) {
      this.refresh();
      return next();
    }
    const { given, step } = this;
    if (this.answer) return;
    if (given !== undefined) {
      const expected = this.#expected(now, before);
      const off = Math.abs(given - (expected ?? NaN));
      const tolerance = step.number?.tolerance ?? 0;
      const right = areEqual(given, expected) || off <= tolerance || (tolerance > 0 && areEqual(off, tolerance));
      this.answer = { given, ...(Object.keys(this.#work).length > 0 && { work: this.#work }), expected, right };
    } else if (step.until && !isPointerDown && allHold(step.until, now, before)) {
      if (!this.#isShown) this.#noteWork();
      this.answer = this.#isShown ? { shown: true, right: false } : { work: this.#work, right: true };
    }
  }

  #expected(now: Facts, before: Facts): number | undefined {
    const { choices = [], number } = this.step;
    const isRight = choices.map(({ when, right }) => (when ? allHold(when, now, before) : right));
    const value = number?.fact ? now[number.fact] : (number?.value ?? isRight.indexOf(true));
    return typeof value === "number" && Number.isFinite(value) && (number || value >= 0) ? value : undefined;
  }

  #noteWork(): void {
    if (this.#start) this.#work = changeBetween(this.#start, momentOf(this.workspace));
  }

  #later(work: () => void): void {
    this.#queue.push(work);
    this.#hasCaughtUp = false;
    this.refresh();
  }

  #make(changeOf: () => Change | undefined): void {
    const { workspace } = this;
    workspace.messages.attempt(() => {
      const change = changeOf() ?? {};
      const { action } = change;
      makeChange(workspace, change);
      if (action) this.#queue.unshift(() => workspace.messages.attempt(actionsOf(workspace)[action]));
    });
  }
}
