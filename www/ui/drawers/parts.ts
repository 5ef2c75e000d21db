/** What several drawers share. */
import { html } from "lit";
import type { Lab } from "../../element/lab.js";
import { type Content, button, note, range } from "../widgets.js";

/** Stands in for a result that is not there. */
export const absent = ({ runner }: Lab): Content =>
  note(runner.unfinished ? `${runner.unfinished.task}…` : "There is nothing to show: this needs a fit.");

export const columns = (left: Content, right: Content): Content =>
  html`<div class="columns">
    <div>${left}</div>
    <div>${right}</div>
  </div>`;

/** The step on show of a replay with `count` steps. */
export const stepOf = ({ store }: Lab, count: number): number => Math.min(store.state.step, count - 1);

export const stepTicks = (count: number): [number, string][] =>
  [...new Set([0, count >> 1, count - 1])].map((step) => [step, String(step)]);

/** Play, pause, step and scrub. */
export function transport(lab: Lab, count: number): Content {
  const { store } = lab;
  const [{ playing }, step] = [store.state, stepOf(lab, count)];
  const goTo = (next: number): void => store.set({ step: next, playing: false });
  const play = (): void => store.set({ playing: !playing, step: !playing && step + 1 === count ? 0 : step });
  return html`<div class="transport">
    ${button(playing ? "Pause" : "Play", play, { look: "primary" })}
    ${button("‹", () => goTo(step - 1), { label: "Step back", disabled: step === 0 })}
    ${button("›", () => goTo(step + 1), { label: "Step forward", disabled: step + 1 === count })}
    ${range("Step", [0, count - 1, 1], step, `${step} of ${count - 1}`, goTo)}
    <span>${step} / ${count - 1}</span>
  </div>`;
}
