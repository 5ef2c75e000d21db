/** What a screen reader hears. Results are told once things are still, so a drag makes no chatter. */
import type { Report } from "../engine/report.js";
import type { Store } from "../state/store.js";
import { listed, number, plural } from "../state/format.js";
import type { Runner } from "./runner.js";

const STILL_MILLISECONDS = 400;
/** More changes than this are counted, not named. */
const MOST_NAMED = 3;

function changeOf(points: number[], one: string, many: string): string[] {
  if (points.length === 0) return [];
  if (points.length > MOST_NAMED) return [`${plural(points.length, "point")} ${many}`];
  return [
    `${points.length === 1 ? "point" : "points"} ${listed(points.map((point) => point + 1))} ${points.length === 1 ? one : many}`,
  ];
}

function resultsOf({ fit, leaveOneOut, twoStage }: Report): string[] {
  if (fit?.status !== "optimal") return [];
  return [
    fit.marginWidth === null ? "w is zero" : `the margin is ${number(fit.marginWidth, 2)}`,
    `${fit.errors} misplaced`,
    ...(leaveOneOut ? [plural(leaveOneOut.totals.exact, "leave-one-out error")] : []),
    ...(twoStage ? [plural(twoStage.corePoints, "core point")] : []),
  ];
}

export class Announcer {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #told: { count: number; supportVectors: Set<number> } | undefined;

  constructor(
    private readonly root: () => ParentNode,
    private readonly store: Store,
    private readonly runner: Runner,
  ) {}

  say(text: string): void {
    const region = this.root().querySelector(".announcer");
    if (region) region.textContent = text;
  }

  /** A changed scene has been solved. The first is only noted, so that loading a page says nothing. */
  solved(isPointerDown: () => boolean): void {
    this.stop();
    if (!this.#told) return void this.#changes();
    this.#timer = setTimeout(() => {
      if (isPointerDown()) return this.solved(isPointerDown);
      const { report, unfinished } = this.runner;
      if (report && unfinished?.lensIsReady !== false) this.say([...this.#changes(), ...resultsOf(report)].join("; "));
    }, STILL_MILLISECONDS);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #changes(): string[] {
    const [before, count] = [this.#told, this.store.scene.points.length];
    const now = new Set(this.runner.use((session) => session.supportVectors()));
    this.#told = { count, supportVectors: now };
    // After a removal the numbers mean other points.
    if (!before || count < before.count) return [plural(now.size, "support vector")];
    return [
      ...changeOf(
        [...now].filter((point) => !before.supportVectors.has(point)),
        "became a support vector",
        "became support vectors",
      ),
      ...changeOf(
        [...before.supportVectors].filter((point) => !now.has(point)),
        "is no longer a support vector",
        "are no longer support vectors",
      ),
    ];
  }
}
