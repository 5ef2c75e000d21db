import { html } from "lit";
import type { Lab } from "../../element/lab.js";
import { renamed, swapped, withClassOrder } from "../../state/edits.js";
import { plural } from "../../state/format.js";
import { addClassButton } from "../rail.js";
import { type Content, button, buttons, classChip, inputOf, note } from "../widgets.js";

/** Up and down, for one entry of a list. `swap` exchanges an entry with the next. */
export function reorderButtons(names: string[], index: number, swap: (upper: number) => unknown): Content {
  return [
    button("↑", () => swap(index - 1), { label: `Move ${names[index]} up`, disabled: index === 0 }),
    button("↓", () => swap(index), { label: `Move ${names[index]} down`, disabled: index + 1 === names.length }),
  ];
}

export function classesDialog({ store, report }: Lab): Content {
  const { classes } = store.scene;
  const order = classes.map((_, index) => index);
  const reorder = (next: number[]): unknown => store.edit(withClassOrder(store.scene, next));
  const row = (name: string, index: number): Content =>
    html`<li>
      ${classChip(index)}
      <input
        type="text"
        maxlength="200"
        aria-label="Name of class ${index + 1}"
        .value=${name}
        @input=${(event: Event) => store.edit(renamed(store.scene, index, inputOf(event).value), `name ${index}`)}
        @change=${() => store.endGesture()}
      />
      <span class="note">${plural(report?.classSizes[index] ?? 0, "point")}</span>
      ${reorderButtons(classes, index, (upper) => reorder(swapped(order, upper)))}
      ${button("Remove", () => reorder(order.filter((other) => other !== index)), { label: `Remove ${name}`, disabled: classes.length <= 2 })}
    </li>`;
  return [
    note("From lowest to highest. Removing a class removes its points; Undo brings them back."),
    html`<ol class="class-list">
      ${classes.map(row)}
    </ol>`,
    buttons(addClassButton(store, "Add a class")),
  ];
}
