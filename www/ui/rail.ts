/** The tools, and the classes to draw with. */
import { html, nothing } from "lit";
import { MAX_CLASSES, isFramed, keeping, unframed, withNewClass } from "../state/edits.js";
import type { Store } from "../state/store.js";
import type { Tool } from "../state/vocabulary.js";
import { type Content, button, classChip } from "./widgets.js";

const TOOLS: [Tool, string][] = [
  ["point", "Point"],
  ["brush", "Brush"],
  ["erase", "Erase"],
  ["pan", "Pan"],
];

export function addClassButton(store: Store, face: string, look?: string): Content {
  const add = (): unknown =>
    store.edit(withNewClass(store.scene)) && store.set({ currentClass: store.scene.classes.length - 1 });
  return button(face, add, { disabled: store.scene.classes.length >= MAX_CLASSES, look });
}

/** A frame was made for the points that go, and would silently rescale the next ones. */
function clear(store: Store): void {
  const empty = keeping(store.scene, () => false);
  if (isFramed(empty)) store.open({ ...unframed(empty), axes: undefined });
  else store.edit(empty);
}

function tools(store: Store): Content {
  return html`<div class="tools" role="group" aria-label="Tool">
    ${TOOLS.map(([tool, name]) => button(name, () => store.set({ tool }), { pressed: store.state.tool === tool }))}
    ${button("Clear", () => clear(store), { look: "quiet small" })}
  </div>`;
}

function classes(store: Store): Content {
  const { currentClass, tool } = store.state;
  const choose = (index: number): void => store.set({ currentClass: index, tool: tool === "brush" ? tool : "point" });
  const entry = (name: string, index: number): Content =>
    button(html`${classChip(index)} <span class="name">${name}</span>`, () => choose(index), {
      pressed: index === currentClass,
      look: "class",
    });
  return html`<div class="classes" role="group" aria-label="Current class">
    ${store.scene.classes.map(entry)} ${addClassButton(store, "+ class", "quiet small")}
    ${button("Edit", () => store.set({ dialog: "classes", message: null }), { look: "quiet small", label: "Edit classes" })}
  </div>`;
}

export function rail(store: Store): Content {
  if (store.state.locked || !store.shows("tools", "classes")) return nothing;
  return html`<div class="rail">
    ${store.shows("tools") ? tools(store) : nothing}${store.shows("classes") ? classes(store) : nothing}
  </div>`;
}
