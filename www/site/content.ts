/** What a link or an autosave holds, and what the site needs to know about it. */
import type { MarginLabElement } from "../element/public.js";
import { plural } from "../text/format.js";
import type { Snapshot } from "../workspace/snapshot.js";

export type Holder = Pick<MarginLabElement, "state" | "lesson">;

export interface Taken {
  json: string;
  /** The same as long as the user only looks. */
  fingerprint: string;
  title: string;
  /** Whether its points are an example's, with no pin. */
  isExample: boolean;
}

/** Throws if any of it is invalid, and then what was on show stays. */
export function show(lab: Holder, content: unknown): void {
  const { state, lesson } = (content ?? {}) as Partial<Holder>;
  const before = lesson && { state: lab.state, lesson: lab.lesson };
  lab.state = state as object;
  if (!before) return;
  try {
    lab.lesson = lesson;
  } catch (error) {
    Object.assign(lab, before);
    throw error;
  }
}

/** The length, and an FNV-1a hash. */
function fingerprintOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}.${hash >>> 0}`;
}

export function take(lab: Holder): Taken {
  const state = lab.state as Snapshot;
  const { scene, example, pinned } = state;
  const size = scene.points.length || example?.size;
  return {
    json: JSON.stringify({ state, lesson: lab.lesson }),
    fingerprint: fingerprintOf(JSON.stringify([scene, example, pinned])),
    title: `${size === undefined && example ? "An example" : plural(size ?? 0, "point")}: ${scene.classes.join(", ")}`,
    isExample: example !== undefined && !pinned,
  };
}
