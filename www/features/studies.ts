/** What the activities of the Test lens share: which points they judge on, and work that can be cancelled. */
import { html, nothing } from "lit";
import type { Answer, PointSet } from "../engine/report.js";
import { choice } from "../ui/fields.js";
import { type Content, button } from "../ui/widgets.js";
import type { Context } from "./feature.js";

export interface Judged {
  /** The points to judge on, if the scene has both kinds. */
  on: PointSet;
}

export interface Stoppable {
  stopped: boolean;
}

type Own<State> = Pick<Context<State>, "scene" | "unfinished" | "state" | "set">;

export const testCount = ({ scene }: Pick<Context, "scene">): number => (scene.test?.length ?? 0) / 3;

export const judgedOn = (context: Own<Judged>): PointSet => (testCount(context) > 0 ? context.state.on : "training");

export function setChoice(context: Own<Judged>): Content {
  const choices: [PointSet, string][] = [
    ["test", "Test points"],
    ["training", "Training points"],
  ];
  const offered = choices.filter(([set]) => set === "training" || testCount(context) > 0);
  return choice("Judge on", offered, judgedOn(context), (on) => context.set({ on }));
}

/** A bar with Cancel while a study runs, and Resume once it is cancelled. */
export function progress({ unfinished, state, set }: Own<Stoppable>, isComplete: boolean): Content {
  if (isComplete) return nothing;
  return html`<div class="study">
    ${state.stopped ? html`<span>Cancelled.</span>` : html`<progress aria-label="Progress" .value=${unfinished?.progress ?? 0}></progress>`}
    ${button(state.stopped ? "Resume" : "Cancel", () => set({ stopped: !state.stopped }), { look: "small" })}
  </div>`;
}

/** Cancel stops one piece of work. When the engine has dropped that piece, the next one starts. */
export function forgetCancel({ state, set }: Own<Stoppable>, answer: Answer<unknown> | undefined): void {
  if (state.stopped && answer && answer.state !== "ready") set({ stopped: false });
}
