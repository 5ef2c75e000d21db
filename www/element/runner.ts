/** Keeps one WebAssembly session in step with a store, a frame's worth of work at a time. */
import type { Model } from "../api/types.js";
import { exampleScene, exampleOf } from "../engine/examples.js";
import { type Engine, engine, guarded } from "../engine/instance.js";
import { type PackedModel, type PackedScene, unpackModel } from "../engine/packing.js";
import type { Listing, Report, Request, Unfinished } from "../engine/report.js";
import type { Origin, Store } from "../state/store.js";
import type { Layer } from "../state/vocabulary.js";

type Session = ReturnType<Engine["Session"]["create"]>;

/** A slice may run past one frame: a picture that comes a frame late is better than lines that blink. */
const LENS_MILLISECONDS = 40;
const STUDY_MILLISECONDS = 10;
const TEST_POINTS = 5000;

function requestOf({ state, scene }: Store): Request {
  const { lens, layers, activity } = state;
  const wants = (...wanted: Layer[]): boolean => wanted.some((layer) => layers.includes(layer));
  const hasGamma = scene.kernel.type !== "linear";
  return {
    leaveOneOut: lens === "leave-one-out" || wants("spans", "verdicts"),
    twoStage:
      lens === "core-sets" ||
      wants("slabs", "core-points", "two-stage") ||
      activity === "growth" ||
      activity === "compare",
    repair: state.repair,
    pair: state.pair,
    selected: state.selected,
    trace: activity === "trace" ? state.step : null,
    guess: activity === "guess" && !hasGamma ? state.guess : null,
    reveal: state.reveal,
    growth: activity === "growth" ? { slab: state.slab, step: state.step } : null,
    compare: activity === "compare",
    sweep: activity === "sweep" ? (hasGamma ? state.swept : "C") : null,
    sweepStopped: state.sweepStopped,
  };
}

/** Fresh points from the same generator, or none if the points are not a seeded example's. */
function testPointsOf(origin: Origin | null): Float64Array {
  const recipe = exampleOf(origin)?.recipe;
  if (!origin || !recipe) return new Float64Array();
  const { id, noise, seed } = { ...recipe, ...origin };
  return exampleScene(id, { size: 0, noise, seed, test: TEST_POINTS }).test ?? new Float64Array();
}

export class Runner {
  report: Report | null = null;
  listing: Listing | null = null;
  unfinished: Unfinished | null = null;
  #session: Session | undefined;
  /** The instance that the session lives in. After a trap there is a new one, and the session is made again. */
  #engine: Engine | undefined;
  #sent: { scene?: PackedScene; pinned?: PackedScene | null; request?: string; origin?: Origin | null } = {};
  #model: Model | undefined;

  /** Runs `work` on the session. */
  use<T>(work: (session: Session) => T): T {
    return guarded((current) => {
      if (!this.#session || this.#engine !== current) {
        [this.#session, this.#engine, this.#sent] = [current.Session.create(), current, {}];
      }
      return work(this.#session);
    });
  }

  /** Gives back the session's memory. The next use makes a new one. */
  release(): void {
    if (this.#session && this.#engine === engine()) this.#session.free();
    this.#session = undefined;
  }

  /** Throws if the scene is invalid, and then nothing changes. */
  accept(scene: PackedScene): void {
    this.use((session) => {
      if (scene === this.#sent.scene) return;
      session.setScene(scene, scene.points);
      [this.#sent.scene, this.#model] = [scene, undefined];
    });
  }

  /** The scene's fit, or `null` while there is none yet. */
  get model(): Model | null {
    if (!this.#model && this.#session) {
      const packed = this.use((session) => session.model() as PackedModel | null);
      if (packed) this.#model = unpackModel(packed);
    }
    return this.#model ?? null;
  }

  /** Does one slice of work. Says whether the picture may have changed. */
  advance(store: Store): boolean {
    this.accept(store.scene);
    const hasNews = this.#send(store);
    const before = this.unfinished;
    this.unfinished = this.use(
      (session) => session.advance(LENS_MILLISECONDS, STUDY_MILLISECONDS) as Unfinished | null,
    );
    return hasNews || before?.task !== this.unfinished?.task;
  }

  /** Fetches the numbers, which takes a pass over all points. */
  read({ state }: Store): void {
    this.use((session) => {
      this.report = session.report() as Report;
      this.listing = state.activity === "table" ? (session.listing(state.paging) as Listing | null) : null;
    });
  }

  #send(store: Store): boolean {
    const [sent, request] = [this.#sent, requestOf(store)];
    const now = {
      pinned: store.pinned,
      request: JSON.stringify(request),
      origin: request.compare ? store.origin : null,
    };
    this.use((session) => {
      if (now.pinned !== sent.pinned) session.pin(now.pinned, now.pinned?.points);
      if (now.origin !== sent.origin) session.setTestPoints(testPointsOf(now.origin));
      if (now.request !== sent.request) session.request(request);
    });
    this.#sent = { ...sent, ...now };
    return now.pinned !== sent.pinned || now.request !== sent.request;
  }
}
