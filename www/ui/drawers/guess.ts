import { html } from "lit";
import type { Lab } from "../../element/lab.js";
import type { FitReport, Guess } from "../../engine/report.js";
import { withOffset } from "../../state/guess.js";
import { widthOf } from "../cards/result.js";
import { count, number, score, thresholdName } from "../../state/format.js";
import { type Content, button, buttons, checkbox, dataTable, field, note, range } from "../widgets.js";
import { absent, columns } from "./parts.js";

function verdictOf({ store: { scene } }: Lab, own: FitReport, best: FitReport | null): string {
  if (scene.C === "hard" && own.totalSlack > 1e-6)
    return "Not allowed: a hard margin has no slack. Narrow it, or move it.";
  if (scene.formulation === "svorex" && own.crossed) return "Not allowed: SVOREX keeps its thresholds in order.";
  if (!best) return "The solver has no fit to compare with.";
  const ratio = own.objective.primal / best.objective.primal;
  return ratio < 1.000001
    ? "That is the optimum. Nothing can beat it."
    : `Your objective is ${number(ratio, ratio < 1.01 ? 7 : 3)} times the optimum's.`;
}

function sliders({ store }: Lab, lines: Guess): Content {
  const reach = Math.max(...store.state.view.extent) / 2;
  const degrees = Math.round((Math.atan2(Math.sin(lines.angle), Math.cos(lines.angle)) * 360) / Math.PI) / 2;
  const slider = (label: string, ends: number[], value: number, change: (value: number) => Guess): Content =>
    field(
      label,
      range(label, ends, value, number(value), (moved) => store.set({ guess: change(moved) })),
    );
  return html`<div class="sliders">
    ${slider("Turn", [-180, 180, 0.5], degrees, (value) => ({ ...lines, angle: (value * Math.PI) / 180 }))}
    ${slider("Width", [reach / 400, reach, reach / 400], lines.width, (width) => ({ ...lines, width }))}
    ${lines.offsets.map((offset, line) => slider(`Move ${thresholdName(line)}`, [-reach, reach, reach / 200], offset, (value) => withOffset(lines, line, value)))}
  </div>`;
}

export function guess(lab: Lab): Content {
  const { store, report, activities } = lab;
  if (store.scene.kernel.type !== "linear") {
    return [
      note("Straight lines can compete only under the linear kernel."),
      button("Use the linear kernel", () => store.edit({ ...store.scene, kernel: { type: "linear" } })),
    ];
  }
  const [{ guess: lines, reveal }, own] = [store.state, report?.standIn];
  if (!lines || !report || !own) return absent(lab);
  const best = report.fit?.status === "optimal" ? report.fit : null;
  const row = (name: string, fit: FitReport | null): Content[] =>
    fit
      ? [name, widthOf(fit), score(fit.totalSlack), count(fit.errors), number(fit.objective.primal, 4)]
      : [name, "–", "–", "–", "–"];
  return columns(
    [
      dataTable(
        "Your lines and the optimum",
        ["", "Margin", "Slack", "Misplaced", "Objective"],
        [row("Yours", own), row("Optimum", best)],
      ),
      note(verdictOf(lab, own, best), "plain"),
    ],
    [
      sliders(lab, lines),
      buttons(
        checkbox("Show the optimum", reveal, (isOn) => store.set({ reveal: isOn })),
        button("Snap to it", () => activities.snapGuess(), { look: "small", disabled: !best }),
      ),
    ],
  );
}
