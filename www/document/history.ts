/** Undo and redo, as a value: every change gives a new history, so an old one can be kept and gone back to. */

const MOST_STEPS = 200;
/** Older steps are dropped beyond this, though never the last. A million points take 24 MB a step. */
const MOST_BYTES = 200e6;

export type Direction = "undo" | "redo";

export interface History<T> {
  readonly past: readonly T[];
  readonly present: T;
  readonly future: readonly T[];
}

export const startingAt = <T>(present: T): History<T> => ({ past: [], present, future: [] });

export function advanced<T>({ past, present }: History<T>, next: T, bytesOf: (step: T) => number): History<T> {
  const kept = [...past, present].slice(-MOST_STEPS);
  let bytes = kept.reduce((sum, step) => sum + bytesOf(step), 0);
  while (kept.length > 1 && bytes > MOST_BYTES) bytes -= bytesOf(kept.shift() as T);
  return { past: kept, present: next, future: [] };
}

/** One step back or forward. At the end it is the same history. */
export function travelled<T>(history: History<T>, direction: Direction): History<T> {
  const { past, present, future } = history;
  const next = direction === "undo" ? past.at(-1) : future.at(0);
  if (next === undefined) return history;
  return direction === "undo"
    ? { past: past.slice(0, -1), present: next, future: [present, ...future] }
    : { past: [...past, present], present: next, future: future.slice(1) };
}
