/** The selected point's part in the fit. */
import { nothing } from "lit";
import type { PointReport, Role, RowReport } from "../../engine/report.js";
import { capName, digitsFor, number, score, thresholdName } from "../../text/format.js";
import { type Content, type Readout, note, readouts } from "../../ui/widgets.js";
import type { Context } from "../feature.js";

const ROLES: Record<Role, string> = {
  none: "It is no support vector, so w would be the same without it.",
  touching: "It lies on a margin with a multiplier of 0, so w would be the same without it.",
  margin: "It lies exactly on a margin, and helps to hold it there.",
  bound: "It lies inside a margin or beyond it, so it pushes as hard as C allows.",
};

export function inspect({ scene, explains, isOpen }: Context, { fit }: PointReport): Content {
  if (!fit) return nothing;
  const digits = digitsFor(explains);
  const atRow = ({ threshold, multiplier, slack, role }: RowReport): Readout => [
    `At ${thresholdName(threshold)}`,
    `α = ${number(multiplier, digits)}${role === "bound" ? ` = ${capName(scene)}` : ""}, ξ = ${number(slack, digits)}`,
    "The multiplier α is how hard it pushes on this threshold, and the slack ξ how far it falls short of the margin.",
  ];
  const rows: Readout[] = [
    [
      "Score",
      `${score(fit.score, digits)} → ${scene.classes[fit.predicted]}`,
      "Its score, and the class of that score.",
    ],
    ...fit.rows.map(atRow),
  ];
  return [readouts(rows, explains), isOpen ? note(ROLES[fit.role]) : nothing];
}
