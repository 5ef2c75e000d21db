/** What a link or an autosave holds, and what the site needs to know about it. */
import type { MarginLabElement } from "../element/public.js";
import { fingerprintOf } from "../text/fingerprint.js";
import { plural } from "../text/format.js";
import type { Snapshot } from "../workspace/snapshot.js";

export type Holder = Pick<MarginLabElement, "state" | "lesson" | "progress">;

export interface Taken {
  json: string;
  /** Of the scene and the pin. */
  fingerprint: string;
  /** The same without test points, which a lens may draw while the user only looks. */
  essence: string;
  title: string;
  /** Whether its points are an example's, with no pin. */
  isExample: boolean;
}

/** Throws if any of it is invalid, and then what was on show stays. */
export function show(lab: Holder, content: unknown): void {
  const { state, lesson } = (content ?? {}) as Partial<Holder>;
  const before = lesson && { state: lab.state, lesson: lab.lesson, progress: lab.progress };
  // A lesson is handed out without a state.
  if (state !== undefined || !lesson) lab.state = state as object;
  if (!before) return;
  try {
    // It opens at its first step, and goes on from where the user was.
    Object.assign(lab, { lesson, progress: lab.progress });
  } catch (error) {
    Object.assign(lab, before);
    throw error;
  }
}

export function take(lab: Holder): Taken {
  const state = lab.state as Snapshot;
  const { scene, example, pinned } = state;
  const size = scene.points.length || example?.size;
  const essence = fingerprintOf(JSON.stringify([{ ...scene, test: undefined }, example, pinned]));
  return {
    essence,
    json: JSON.stringify({ state, lesson: lab.lesson }),
    fingerprint: `${essence} ${fingerprintOf(JSON.stringify(scene.test ?? []))}`,
    title: `${size === undefined && example ? "An example" : plural(size ?? 0, "point")}: ${scene.classes.join(", ")}`,
    isExample: example !== undefined && !pinned,
  };
}
