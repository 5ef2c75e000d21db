import { html, nothing } from "lit";
import type { Lab } from "../element/lab.js";
import { listExamples } from "../engine/examples.js";
import type { Store } from "../state/store.js";
import { LENSES, type Lens } from "../state/vocabulary.js";
import { type Content, button, select } from "./widgets.js";

const LENS_NAMES: Record<Lens, string> = {
  margins: "Margins",
  "core-sets": "Core sets",
  "leave-one-out": "Leave one out",
};

function examples(store: Store): Content {
  const choices = listExamples().map(({ id, title }): [string, string] => [id, title]);
  const open = (id: string): unknown => id && store.attempt(() => store.openExample({ id }));
  return select("Example", store.origin ? choices : [["", "Your own scene"], ...choices], store.origin?.id ?? "", open);
}

function lenses(store: Store): Content {
  const lens = (name: Lens): Content =>
    button(LENS_NAMES[name], () => store.setLens(name), { pressed: store.state.lens === name });
  return html`<div class="lenses" role="group" aria-label="Lens">${LENSES.map(lens)}</div>`;
}

export function header({ store, sharer }: Lab): Content {
  if (!store.shows("examples", "lenses", "history", "lessons", "data", "share", "display")) return nothing;
  const { history } = store;
  const opener = (name: string, dialog: "lessons" | "data" | "display"): Content =>
    store.shows(dialog) ? button(name, () => store.set({ dialog, message: null }), { look: "quiet" }) : nothing;
  return html`<div class="header">
    <span class="brand">Margin Lab</span>
    ${store.shows("examples") ? examples(store) : nothing} ${store.shows("lenses") ? lenses(store) : nothing}
    <div class="actions">
      ${
        store.shows("history")
          ? [
              button("Undo", () => store.travel("undo"), { disabled: !history.canUndo, look: "quiet" }),
              button("Redo", () => store.travel("redo"), { disabled: !history.canRedo, look: "quiet" }),
            ]
          : nothing
      }
      ${opener("Lessons", "lessons")} ${opener("Data", "data")} ${opener("Display", "display")}
      ${store.shows("share") ? button("Share", () => sharer.open(), { look: "primary" }) : nothing}
    </div>
  </div>`;
}
