/** What each attribute does. An invalid value throws, and changes nothing. */
import { CONTROLS, ONLY, controlsMeant } from "../display/controls.js";
import { viewAround } from "../display/view.js";
import { drawnFrom } from "../document/origin.js";
import { LAYERS, LENSES } from "../features/list.js";
import type { LessonPlayer } from "../lessons/player.js";
import { oneOf, refuse } from "../text/reading.js";
import { ARRANGEMENT_READERS, readView } from "../workspace/arrangement.js";
import type { Workspace } from "../workspace/workspace.js";

const wordsOf = (value: string): string[] => value.split(/[\s,]+/).filter(Boolean);

/** Names separated by spaces or commas, or `all` or `none`. */
function names<T extends string>(value: string, known: readonly T[], attribute: string): readonly T[] {
  const words = wordsOf(value).map((word) =>
    oneOf([...known, "all", "none"])(word, `Each name in the attribute ${attribute}`),
  );
  return known.filter((name) => words.includes(name) || words.includes("all"));
}

/** In the order in which they first apply. `null` is an attribute that was removed. */
export const ATTRIBUTES: Record<string, (value: string | null, workspace: Workspace, lessons: LessonPlayer) => void> = {
  example(id, { document }, lessons) {
    if (id === null) return;
    const example = drawnFrom({ id: id.trim() });
    lessons.leave();
    document.apply({ type: "open", ...example }, "host");
  },
  lens(value, workspace) {
    const name = ARRANGEMENT_READERS.lens(value?.trim() ?? LENSES[0].name, "The attribute lens");
    for (const lens of LENSES) if (lens.name === name) workspace.openLens(lens);
  },
  layers: (value, { display, features }) =>
    display.give({ layers: value === null ? features.lens.preset : names(value, LAYERS, "layers") }),
  controls: (value, { display }) =>
    display.give({ controls: controlsMeant(names(value ?? "all", [...CONTROLS, ONLY], "controls")) }),
  theme: (value, { display }) =>
    display.give({ theme: ARRANGEMENT_READERS.theme(value?.trim() ?? "auto", "The attribute theme") }),
  locked: (value, { document }) => document.apply({ type: "lock", locked: value !== null }, "host"),
  projector: (value, { display }) => display.give({ projector: value !== null }),
  view(value, { display, document }) {
    if (value === null) return display.give({ view: viewAround(document.scene) });
    const numbers = wordsOf(value).map(Number);
    if (numbers.length !== 4) refuse("The attribute view", "four numbers: the centre's x and y, a width and a height");
    display.give({ view: readView({ centre: numbers.slice(0, 2), extent: numbers.slice(2) }, "The attribute view") });
  },
  lesson: (id, _, lessons) => (id === null ? lessons.leave() : lessons.start(id.trim())),
};
