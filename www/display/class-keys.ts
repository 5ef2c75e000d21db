/** A scene knows its classes only by position. Keys let the page follow a class that is moved or renamed. */

let lastKey = 0;

export const freshKeys = (names: readonly string[]): number[] => names.map(() => ++lastKey);

/** Each class takes the key of the one that had its name, or else of the renamed one in its place. */
export function followedKeys(before: readonly string[], keys: readonly number[], after: readonly string[]): number[] {
  const free = new Set(before.keys());
  const claim = (index: number): number | undefined => (free.delete(index) ? keys[index] : undefined);
  return after
    .map((name, index) => (before[index] === name ? claim(index) : undefined))
    .map((key, index) => key ?? claim(before.findIndex((name, old) => free.has(old) && name === after[index])))
    .map((key, index) => key ?? claim(index) ?? ++lastKey);
}
