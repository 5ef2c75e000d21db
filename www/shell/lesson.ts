import { html, nothing } from "lit";
import type { LessonPlayer } from "../lessons/player.js";
import { type Content, button, buttons, card, note } from "../ui/widgets.js";

function question(lessons: LessonPlayer): Content {
  const [{ step }, { index: stepIndex, answer, outcome }] = [lessons, lessons.progress];
  const choice = (text: string, index: number): Content =>
    button(text, () => lessons.predict(index), {
      pressed: answer === index,
      disabled: answer !== null,
      subject: stepIndex,
      look: outcome?.right === index ? "right" : "",
    });
  return step?.choices
    ? html`<div class="choices" role="group" aria-label="Your prediction">
        ${step.choices.map(({ text }, index) => choice(text, index))}
      </div>`
    : nothing;
}

function feedback({ step, progress: { answer, outcome } }: LessonPlayer): Content {
  if (!outcome) return nothing;
  const right = outcome.right === null ? undefined : step?.choices?.[outcome.right];
  const isWrong = right !== undefined && outcome.right !== answer;
  const verdict =
    answer === null
      ? "✓ Done."
      : !right
        ? "None of the choices came true."
        : isWrong
          ? `Not quite. The answer is “${right.text}”.`
          : "✓ Right.";
  return [
    html`<p class="verdict ${answer === null || outcome.right === answer ? "good" : ""}">${verdict}</p>`,
    outcome.explanation === null
      ? note("The scene is no longer the one that this step explains. Restart the step to see it.")
      : html`<p class="explanation">${outcome.explanation}</p>`,
  ];
}

export function lessonCard(lessons: LessonPlayer): Content {
  const [{ lesson, step }, { index, outcome }] = [lessons, lessons.progress];
  if (!lesson || !step) return nothing;
  const isLast = index + 1 === lesson.steps.length;
  return html`<div class="lesson" role="group" aria-label=${lesson.title} tabindex="0">
    ${card(
      lesson.title,
      button("Leave", () => lessons.leave(), { look: "quiet small", label: "Leave the lesson" }),
      [
        html`<div aria-live="polite">
          ${note(`Step ${index + 1} of ${lesson.steps.length}`)}
          <p>${lessons.text}</p>
        </div>`,
        question(lessons),
        html`<div aria-live="polite">${feedback(lessons)}</div>`,
        buttons(
          button("Back", () => lessons.goTo(index - 1), { look: "quiet", disabled: index === 0, subject: index }),
          button("Restart", () => lessons.goTo(index), { look: "quiet", label: "Restart the step" }),
          step.solution ? button("Show me", () => lessons.solve(), { disabled: outcome !== null }) : nothing,
          button(isLast ? "Finish" : "Next", () => (isLast ? lessons.leave() : lessons.goTo(index + 1)), {
            look: outcome ? "primary" : "",
            subject: index,
          }),
        ),
      ],
    )}
  </div>`;
}
