import { html } from "lit";
import type { Lab } from "../../element/lab.js";
import { BUILT_IN_LESSONS } from "../../lessons/library.js";
import { type Content, button, note } from "../widgets.js";

export function lessonsDialog({ store, lessons }: Lab): Content {
  const start = (id: string): unknown => store.attempt(() => lessons.start(id));
  return [
    note("Each takes a few minutes. Your own scene comes back when you leave."),
    html`<ol class="lesson-list">
      ${BUILT_IN_LESSONS.map(({ id, title, summary }) => html`<li>${button(html`<b>${title}</b> <span class="note">${summary}</span>`, () => start(id))}</li>`)}
    </ol>`,
  ];
}
