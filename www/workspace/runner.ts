/** Keeps one WebAssembly session in step with a document, a slice of work at a time. */
import type { Model } from "../api/types.js";
import type { Content } from "../document/document.js";
import { type Engine, type Session, engine, guarded, isTrap } from "../engine/instance.js";
import { type PackedModel, type PackedScene, unpackModel } from "../engine/packing.js";
import type { Report, Request, Unfinished } from "../engine/report.js";

/** In milliseconds: for what the lens shows, and for that and the studies on the side together. */
export interface Budget {
  lens: number;
  study: number;
}

export class Runner {
  /** The numbers of the scene last accepted, or `null` until they are read. */
  report: Report | null = null;
  unfinished: Unfinished | null = null;
  #session: Session | undefined;
  /** The instance that the session lives in. After a trap there is a new one, and the session is made again. */
  #engine: Engine | undefined;
  #sent: { scene?: PackedScene; pinned?: PackedScene | null; request?: string } = {};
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
    const send = (session: Session): void => {
      if (scene === this.#sent.scene) return;
      session.setScene(scene, scene.points);
      [this.#sent.scene, this.#model, this.report] = [scene, undefined, null];
    };
    try {
      this.use(send);
    } catch (error) {
      // A trap leaves a new instance behind, so once more is worth a try.
      if (!isTrap(error)) throw error;
      this.use(send);
    }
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
  advance(content: Content, request: Request, { lens, study }: Budget): boolean {
    this.accept(content.scene);
    const hasNews = this.#send(content, request);
    const before = this.unfinished;
    this.unfinished = this.use((session) => session.advance(lens, study));
    return hasNews || before?.task !== this.unfinished?.task;
  }

  /** Fetches the numbers, which takes a pass over all points. */
  read(): void {
    this.report = this.use((session) => session.report());
  }

  #send({ pin }: Content, request: Request): boolean {
    const [sent, pinned, json] = [this.#sent, pin?.scene ?? null, JSON.stringify(request)];
    this.use((session) => {
      if (pinned !== sent.pinned) session.pin(pinned, pinned?.points);
      if (json !== sent.request) session.request(request);
    });
    this.#sent = { ...sent, pinned, request: json };
    return pinned !== sent.pinned || json !== sent.request;
  }
}
