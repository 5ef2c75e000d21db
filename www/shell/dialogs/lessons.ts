import { html } from "lit";
import { BUILT_IN_LESSONS } from "../../lessons/library.js";
import type { LessonPlayer } from "../../lessons/player.js";
import { type Content, button, note } from "../../ui/widgets.js";

export function lessonsDialog({ lessons }: { lessons: LessonPlayer }): Content {
  return [
    note("Each takes a few minutes. Your own scene comes back when you leave."),
    html`<ol class="lesson-list">
      ${BUILT_IN_LESSONS.map(({ id, title, summary }) => html`<li>${button(html`<b>${title}</b> <span class="note">${summary}</span>`, () => lessons.start(id))}</li>`)}
    </ol>`,
  ];
}
