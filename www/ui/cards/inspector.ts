/** All the numbers of the selected point. */
import { html, nothing } from "lit";
import type { Lab } from "../../element/lab.js";
import { pointAt } from "../../engine/packing.js";
import type { BoundsReport, PointReport, Role, RowReport, Verdict } from "../../engine/report.js";
import { deleteSelected } from "../../input/keyboard.js";
import { moved, relabelled } from "../../state/edits.js";
import type { Store } from "../../state/store.js";
import { type Pair, toPixel, viewAround } from "../../state/view.js";
import { digitsFor, number, score, thresholdName } from "../../state/format.js";
import { type Content, type Readout, button, card, note, numberBox, readouts, select } from "../widgets.js";

const ROLES: Record<Role, string> = {
  none: "It is no support vector, so w would be the same without it.",
  margin: "It lies exactly on a margin, and helps to hold it there.",
  bound: "It lies inside a margin or beyond it, so it pushes as hard as C allows.",
};

const VERDICTS: Record<Verdict, string> = {
  certified: "Certified safe: even the worst case leaves it in its class.",
  uncertain: "It may be an error, as far as the certificate can tell. The exact refit gets it right.",
  correct: "The refit without it gets it right.",
  error: "It is a leave-one-out error.",
};

function moveTo({ store, screen }: Lab, index: number, position: Pair): void {
  const { viewport } = screen;
  const isInView = toPixel(viewport, ...position).every((pixel, axis) => pixel > 0 && pixel < viewport.size[axis]);
  if (store.edit(moved(store.scene, index, position)) && !isInView) store.set({ view: viewAround(store.scene) });
}

function place(lab: Lab, index: number): Content {
  const { store } = lab;
  const [x, y, classIndex] = pointAt(store.scene, index);
  if (store.state.locked) return readouts([[store.scene.classes[classIndex], `(${x}, ${y})`]]);
  const classes = store.scene.classes.map((name, rank): [number, string] => [rank, `${rank + 1} ${name}`]);
  const coordinate = (name: string, value: number, position: (typed: number) => Pair): Content =>
    html`<label
      >${name}
      ${numberBox(store, name, value, (typed) => moveTo(lab, index, position(typed)), { isSigned: true })}</label
    >`;
  return html`<div class="place">
    ${select("Class of the point", classes, classIndex, (chosen) => store.edit(relabelled(store.scene, index, chosen)))}
    ${coordinate("x", x, (typed) => [typed, y])} ${coordinate("y", y, (typed) => [x, typed])}
  </div>`;
}

function fitted({ scene, state }: Store, fit: NonNullable<PointReport["fit"]>): Content {
  const digits = digitsFor(state.explains);
  const atRow = ({ threshold, multiplier, slack, role }: RowReport): Readout => [
    `At ${thresholdName(threshold)}`,
    `α = ${number(multiplier, digits)}${role === "bound" ? " = C" : ""}, ξ = ${number(slack, digits)}`,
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
  return [readouts(rows, state.explains), state.lens === "margins" ? note(ROLES[fit.role]) : nothing];
}

function inequalities(bounds: BoundsReport, row: RowReport | undefined, digits: number): Readout[] {
  const [name, counted] = [
    thresholdName(bounds.threshold),
    (counts: boolean): string => (counts ? "counted" : "cleared"),
  ];
  const sign = bounds.countsForSpan ? "≥" : "<";
  const spanTest =
    row?.role === "bound"
      ? "α = C"
      : `β²S² = ${number(bounds.spanTerm ?? Infinity)} ${sign} ${number(bounds.spanLimit)} = min(C, 1/D²)`;
  const xiAlphaTest = `y(g − b) = ${score(row?.margin ?? 0)} ${bounds.countsForXiAlpha ? "≤" : ">"} ${number(bounds.xiAlphaTerm)} = yβ(K + R² − 2L)`;
  const span = bounds.spanSquared === null ? "no span" : `S = ${score(Math.sqrt(bounds.spanSquared), digits)}`;
  return [
    [
      `Span at ${name}`,
      `${span}, D = ${number(bounds.diameter, digits)}`,
      bounds.spanSquared === null ? `${name} has no other margin support vector.` : undefined,
    ],
    ["Span bound", counted(bounds.countsForSpan), spanTest],
    ["ξα bound", counted(bounds.countsForXiAlpha), xiAlphaTest],
  ];
}

function leftOut({ scene, state }: Store, { leftOut, fit }: PointReport): Content {
  if (!leftOut) return nothing;
  const { verdict, predicted, rows } = leftOut;
  return html`<div class="part">
    ${note(VERDICTS[verdict], verdict === "error" ? "warning" : "plain")}
    ${readouts(
      [
        ["Predicted without it", scene.classes[predicted]],
        ...rows.flatMap((bounds) =>
          inequalities(
            bounds,
            fit?.rows.find(({ threshold }) => threshold === bounds.threshold),
            digitsFor(state.explains),
          ),
        ),
      ],
      true,
    )}
    ${rows.length === 0 ? note("Neither published bound counts a point without a multiplier.") : nothing}
  </div>`;
}

function inSlabs({ scene, state }: Store, { slabs }: PointReport): Content {
  const digits = digitsFor(state.explains);
  const row = ({ against, value, rho, slack, place }: PointReport["slabs"][number]): Readout => [
    `Against ${scene.classes[against]}`,
    `f = ${score(value, digits)}, ρ = ${number(rho, digits)}`,
    place
      ? `A core point, ${place} the slab${slack > 0 ? `, with slack ${number(slack)}` : ""}.`
      : "No core point of this slab.",
  ];
  return slabs.length > 0 ? html`<div class="part">${readouts(slabs.map(row), true)}</div>` : nothing;
}

export function inspectorCard(lab: Lab): Content {
  const { store, report } = lab;
  const { selected, locked } = store.state;
  if (selected === null) return nothing;
  const point = report?.point?.index === selected ? report.point : null;
  const actions: Content = [
    locked ? nothing : button("Delete", () => deleteSelected(lab), { look: "quiet small" }),
    button("×", () => store.select(null), { look: "quiet close", label: "Deselect" }),
  ];
  const body: Content = [
    place(lab, selected),
    point?.fit ? fitted(store, point.fit) : nothing,
    point ? [leftOut(store, point), inSlabs(store, point)] : nothing,
  ];
  return html`<div class="inspector">${card(`Point ${selected + 1}`, actions, body)}</div>`;
}
