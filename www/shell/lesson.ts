/** The lesson's card: a step, or the result. */
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Display } from "../display/display.js";
import type { Messages } from "../display/messages.js";
import { isScored } from "../lessons/answers.js";
import type { LessonPlayer, OpenLesson } from "../lessons/player.js";
import { isShare, printed } from "../lessons/prose.js";
import type { Answer } from "../lessons/public.js";
import type { StepRun } from "../lessons/run.js";
import type { Sharer } from "../share/sharer.js";
import { isConstant, typedLinear } from "../text/algebra.js";
import { plural } from "../text/format.js";
import type { Term } from "../ui/glossary.js";
import { guarded } from "../ui/refusal.js";
import { type Content, button, buttons, card, note } from "../ui/widgets.js";
import { lessonResult } from "./lesson-result.js";
import { face, prose } from "./prose.js";

interface Parts {
  lessons: LessonPlayer;
  display: Display;
  messages: Messages;
  sharer: Pick<Sharer, "prepare">;
}

function choices(run: StepRun, stepIndex: number): Content {
  const choice = ({ text }: { text: string }, index: number): Content =>
    button(face(text), () => run.reply(index), {
      pressed: run.given === index,
      disabled: run.given !== undefined,
      subject: stepIndex,
      look: run.answer?.expected === index ? "right" : "",
    });
  return html`<div class="choices" role="group" aria-label="Your prediction">${run.step.choices?.map(choice)}</div>`;
}

/** A share is typed as the page prints it: as a percentage. */
function numberReply(run: StepRun, messages: Messages): Content {
  const [isPercent, { given }] = [isShare(run.step.number?.fact), run];
  const check = (event: Event): void => {
    if (run.given !== undefined || (event instanceof KeyboardEvent && event.key !== "Enter")) return;
    const { value } = (event.target as Element).parentElement?.querySelector("input") as HTMLInputElement;
    const form = typedLinear(value.replace(/%\s*$/, ""), "The answer");
    if (!isConstant(form) || Math.abs(form[2]) > 1e100)
      throw new Error("The answer must be a number, such as 0.5 or 1/3.");
    messages.clear();
    run.reply(isPercent ? form[2] / 100 : form[2]);
  };
  const shown = given === undefined ? "" : String(Number((isPercent ? 100 * given : given).toPrecision(10)));
  return html`<div class="reply">
    <input
      type="text"
      maxlength="200"
      aria-label="Your answer"
      placeholder="Your answer"
      ?readonly=${given !== undefined}
      .value=${shown}
      @keydown=${guarded(check)}
    />
    ${isPercent ? "%" : nothing}
    <button type="button" aria-disabled=${given === undefined ? nothing : "true"} @click=${guarded(check)}>
      Check
    </button>
  </div>`;
}

function verdictOf({ step: { choices, number } }: StepRun, { given, expected, right }: Answer): Content {
  if (given === undefined) return "✓ Done.";
  if (expected === undefined) return choices ? "None of the choices came true." : "There is no such number here.";
  if (choices) return right ? "✓ Right." : face(`Not quite. The answer is “${choices[expected]?.text}”.`);
  return `${right ? "✓ Right." : "Not quite."} The answer is ${printed(expected, number?.fact)}.`;
}

function feedback({ run, attempt }: OpenLesson, seen: Set<Term>): Content {
  const { step, answer, explanation, isStill } = run;
  if (!answer && isScored(step)) return nothing;
  const isGood = answer?.right || answer?.shown;
  const isUntrue = step.explanation && explanation === null && isStill;
  return [
    answer ? html`<p class="verdict ${isGood ? "good" : ""}">${verdictOf(run, answer)}</p>` : nothing,
    answer?.right && attempt.answers[attempt.step]?.right === false ? note("Only the first try counts.") : nothing,
    isUntrue ? note("The scene is no longer the one that this step explains. Restart the step to see it.") : nothing,
    explanation ? html`<p class="explanation ${isStill ? "" : "stale"}">${prose(explanation, seen)}</p>` : nothing,
  ];
}

function progressBar({ lesson: { steps }, attempt }: OpenLesson): Content {
  return html`<p class="note steps">
    Step ${attempt.step + 1} of ${steps.length}
    <span aria-hidden="true"
      >${steps.map((_, index) => html`<i class=${index <= attempt.step ? "reached" : ""}></i>`)}</span
    >
  </p>`;
}

function stepView({ lessons, messages }: Parts, open: OpenLesson): Content {
  const [{ run, lesson }, index, seen] = [open, open.attempt.step, new Set<Term>()];
  const { step, answer } = run;
  return [
    html`<div class="reading" role="group" aria-label="This step" tabindex="0">
      <div aria-live="polite">
        ${progressBar(open)}
        <p>${prose(run.text, seen)}</p>
      </div>
      ${step.choices ? choices(run, index) : nothing} ${step.number ? keyed(run, numberReply(run, messages)) : nothing}
      <div class="feedback" aria-live="polite">${feedback(open, seen)}</div>
    </div>`,
    buttons(
      button("Back", () => lessons.goTo(index - 1), { look: "quiet", disabled: index === 0, subject: index }),
      button("Restart", () => lessons.restartStep(), { look: "quiet", label: "Restart the step" }),
      step.solution ? button("Show me", () => run.solve(), { disabled: answer !== null }) : nothing,
      button(index + 1 === lesson.steps.length ? "Finish" : "Next", () => lessons.goTo(index + 1), {
        look: answer || !isScored(step) ? "primary" : "",
        subject: index,
      }),
    ),
  ];
}

function problemList(problems: string[] | null): Content {
  if (!problems?.length) return nothing;
  return html`<details class="problems" open>
    <summary>For its author: this lesson has ${plural(problems.length, "problem")}</summary>
    ${problems.map((problem) => note(problem))}
  </details>`;
}

export function lessonCard(parts: Parts): Content {
  const { lessons, display, messages, sharer } = parts;
  const { open } = lessons;
  if (!open) return nothing;
  const { title, steps } = open.lesson;
  const isOver = open.attempt.step === steps.length;
  const share = (): void => {
    sharer.prepare();
    messages.clear();
    display.set({ dialog: "share" });
  };
  const offersShare = lessons.ownArrangement.controls.includes("share") && !display.shows("share");
  const actions: Content = [
    offersShare ? button("Share", share, { look: "quiet small" }) : nothing,
    button("Leave", () => lessons.leave(), { look: "quiet small", label: "Leave the lesson" }),
  ];
  return html`<div class="lesson ${isOver ? "over" : ""}" role="group" aria-label=${title} tabindex="0">
    ${card(title, actions, [isOver ? lessonResult(lessons, open) : stepView(parts, open), problemList(open.problems)])}
  </div>`;
}

/** What each card's scrolling part last showed. */
const followed = new WeakMap<Element, string>();

/** Where the card is too short for all of a step, a new step is read from its top, and new feedback comes into view. */
export function followFeedback(root: ParentNode): void {
  const [reading, feedback] = [".reading", ".feedback"].map((part) => root.querySelector<HTMLElement>(part));
  if (!reading || !feedback) return;
  const parts = feedback.childElementCount;
  const state = `${reading.querySelector(".steps")?.textContent} ${parts}`;
  if (followed.get(reading) !== state) reading.scrollTop = parts > 0 ? feedback.offsetTop : 0;
  followed.set(reading, state);
}
