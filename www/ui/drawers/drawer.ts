/** The activity that is open under the plot. */
import { html, nothing } from "lit";
import type { Lab } from "../../element/lab.js";
import type { Activity } from "../../state/vocabulary.js";
import { type Content, button, card } from "../widgets.js";
import { comparison } from "./comparison.js";
import { formulas } from "./formulas.js";
import { growth } from "./growth.js";
import { guess } from "./guess.js";
import { pointTable } from "./point-table.js";
import { sweep } from "./sweep.js";
import { trace } from "./trace.js";

export const ACTIVITY_NAMES: Record<Activity, string> = {
  guess: "Beat the solver",
  trace: "Step through",
  table: "Table",
  formulas: "Formulas",
  growth: "Grow a core set",
  compare: "Compare",
  sweep: "Model selection",
};

const BODIES: Record<Activity, (lab: Lab) => Content> = {
  guess,
  trace,
  table: pointTable,
  formulas,
  growth,
  compare: comparison,
  sweep,
};

export function drawer(lab: Lab): Content {
  const { activity } = lab.store.state;
  if (!activity) return nothing;
  const close = (): void => lab.activities.toggle(null);
  const closer = lab.store.shows("try")
    ? button("×", close, { look: "quiet close", label: `Close ${ACTIVITY_NAMES[activity]}` })
    : nothing;
  return html`<div class="drawer">${card(ACTIVITY_NAMES[activity], closer, BODIES[activity](lab))}</div>`;
}
