/** What each attribute does. An invalid value throws, and changes nothing. */
import { oneOf, refuse } from "../state/reading.js";
import { DISPLAY_READERS, readView } from "../state/snapshot.js";
import { viewAround } from "../state/view.js";
import { CONTROLS, LAYERS, LENS_LAYERS } from "../state/vocabulary.js";
import type { Lab } from "./lab.js";

const wordsOf = (value: string): string[] => value.split(/[\s,]+/).filter(Boolean);

/** Names separated by spaces or commas, or `all` or `none`. */
function names<T extends string>(value: string, known: readonly T[], attribute: string): readonly T[] {
  const words = wordsOf(value).map((word) =>
    oneOf([...known, "all", "none"])(word, `Each name in the attribute ${attribute}`),
  );
  return known.filter((name) => words.includes(name) || words.includes("all"));
}

/** In the order in which they first apply. `null` is an attribute that was removed. */
export const ATTRIBUTES: Record<string, (lab: Lab, value: string | null) => void> = {
  example: ({ store }, id) => {
    if (id !== null) store.openExample({ id: id.trim() }, false);
  },
  lens: ({ store }, value) => store.setLens(DISPLAY_READERS.lens(value?.trim() ?? "margins", "The attribute lens")),
  layers: ({ store }, value) =>
    store.set({ layers: value === null ? LENS_LAYERS[store.state.lens] : names(value, LAYERS, "layers") }),
  controls: ({ store }, value) => store.set({ controls: names(value ?? "all", CONTROLS, "controls") }),
  theme: ({ store }, value) =>
    store.set({ theme: DISPLAY_READERS.theme(value?.trim() ?? "auto", "The attribute theme") }),
  locked: ({ store }, value) => store.set({ locked: value !== null }),
  projector: ({ store }, value) => store.set({ projector: value !== null }),
  view: ({ store }, value) => {
    if (value === null) return store.set({ view: viewAround(store.scene) });
    const numbers = wordsOf(value).map(Number);
    if (numbers.length !== 4) refuse("The attribute view", "four numbers: the centre's x and y, a width and a height");
    store.set({ view: readView({ centre: numbers.slice(0, 2), extent: numbers.slice(2) }, "The attribute view") });
  },
  lesson: ({ lessons }, id) => (id === null ? lessons.leave() : lessons.start(id.trim())),
};
