/** The end of a lesson: the score, each answer, and the file to hand in. */
import { html, nothing } from "lit";
import { resultOf } from "../lessons/answers.js";
import { BUILT_IN_LESSONS } from "../lessons/library.js";
import type { LessonPlayer, OpenLesson } from "../lessons/player.js";
import { filledIn, printed } from "../lessons/prose.js";
import type { LessonResult } from "../lessons/public.js";
import { inputOf } from "../ui/fields.js";
import { download } from "../ui/files.js";
import { type Content, button, buttons, note } from "../ui/widgets.js";
import { face } from "./prose.js";

const ACTIONS: Partial<Record<string, string>> = { done: "Done", shown: "Shown to you" };

function row(lessons: LessonPlayer, { lesson }: OpenLesson, entry: LessonResult["answers"][number]): Content {
  const { step, answer, expected, right } = entry;
  const { text, until, number } = lesson.steps[step];
  // A step ends with its question.
  const question = filledIn(text.split(/(?<=[.?!])\s+(?=\p{Lu})/u).at(-1) as string);
  const worded = (value: string | number): string => (typeof value === "number" ? printed(value, number?.fact) : value);
  const given = answer === null ? "Skipped" : until ? ACTIONS[answer] : worded(answer);
  const correction = right || until || expected === null ? "" : ` · The answer: ${worded(expected)}`;
  const entryFace = html`<b class=${right ? "good" : "wrong"} role="img" aria-label=${right ? "Right" : "No point"}
      >${right ? "✓" : "✗"}</b
    >
    <span>${step + 1}. ${face(question)} <span class="note">${face(given + correction)}</span></span>`;
  return html`<li>${button(entryFace, () => lessons.goTo(step), { look: "quiet" })}</li>`;
}

function handIn(lessons: LessonPlayer, title: string): Content {
  const text = (): string => JSON.stringify(lessons.answersFile);
  const save = (): void => {
    const name = `${lessons.name} ${title} answers`.match(/[\p{L}\p{N}]+/gu)?.join("-");
    download(new File([text()], `${name}.json`, { type: "application/json" }));
  };
  const rename = (event: Event): void => lessons.rename(inputOf(event).value);
  return html`<div class="reply">
      <input
        type="text"
        maxlength="200"
        autocomplete="name"
        aria-label="Your name"
        placeholder="Your name"
        .value=${lessons.name}
        @input=${rename}
      />
      ${button("Save my answers", save)}
    </div>
    <details class="note">
      <summary>If downloads are blocked</summary>
      <textarea readonly rows="3" aria-label="Your answers as text" .value=${text()}></textarea>
    </details>`;
}

export function lessonResult(lessons: LessonPlayer, open: OpenLesson): Content {
  const { score, of, answers } = resultOf(open.lesson, open.attempt.answers);
  const place = BUILT_IN_LESSONS.findIndex(({ id }) => id === open.source);
  const next = place >= 0 && lessons.ownArrangement.controls.includes("lessons") && BUILT_IN_LESSONS.at(place + 1);
  return [
    html`<div class="reading" role="group" aria-label="Your result" tabindex="0">
      <p class="score" role="status">
        ${of > 0 ? html`You scored <b>${score} of ${of}</b>` : "You have reached the end."}
      </p>
      <ul class="answers">
        ${answers.map((entry) => row(lessons, open, entry))}
      </ul>
      ${of > 0 ? handIn(lessons, open.lesson.title) : nothing}
      ${next ? note(`Next in the course: ${next.title}`) : nothing}
    </div>`,
    buttons(
      button("Start again", () => lessons.startAgain(), { look: "quiet" }),
      next
        ? button("Next lesson", () => lessons.resume(next.id), { look: "primary" })
        : button("Done", () => lessons.leave(), { look: "primary" }),
    ),
  ];
}
