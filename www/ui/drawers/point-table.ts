import { html, nothing } from "lit";
import type { Lab } from "../../element/lab.js";
import { pointCount } from "../../engine/packing.js";
import type { Paging, PointReport, Role } from "../../engine/report.js";
import { count, number, score, thresholdName } from "../../state/format.js";
import { type Content, button, classChip } from "../widgets.js";
import { absent } from "./parts.js";

const COLUMNS: [Paging["key"], string][] = [
  ["point", "Point"],
  ["class", "Class"],
  ["score", "Score"],
  ["multiplier", "Multiplier α"],
  ["slack", "Slack ξ"],
  ["case", "KKT case"],
];

const CASES: Record<Role, string> = {
  none: "α = 0, outside",
  margin: "0 < α < C, on the margin",
  bound: "α = C, inside",
};

/** The selection whose row was last scrolled to, so that the user's own scrolling is left alone. */
const revealed = new WeakMap<Lab, number | null>();

function revealSelection(lab: Lab): void {
  const { selected } = lab.store.state;
  if (revealed.get(lab) === selected) return;
  revealed.set(lab, selected);
  queueMicrotask(() => {
    const row = lab.host.root().querySelector<HTMLElement>(".points .selected");
    const box = row?.closest(".points");
    if (row && box && !row.matches(":focus-within")) box.scrollTop = row.offsetTop - box.clientHeight / 2;
  });
}

export function pointTable(lab: Lab): Content {
  const { store, runner } = lab;
  if (!runner.listing) return absent(lab);
  const [{ paging, selected }, { page, rows }] = [store.state, runner.listing];
  const pages = Math.ceil(pointCount(store.scene) / paging.size);
  const turn = (changes: Partial<Paging>): void => store.set({ paging: { ...paging, ...changes } });
  const heading = ([key, name]: (typeof COLUMNS)[number]): Content => {
    const isSorted = paging.key === key;
    const sort = (): void =>
      turn({ key, descending: isSorted ? !paging.descending : ["multiplier", "slack", "case"].includes(key), page: 0 });
    return html`<th aria-sort=${isSorted ? (paging.descending ? "descending" : "ascending") : nothing}>
      ${button(name, sort, { look: "quiet small" })}
    </th>`;
  };
  const row = ({ index, class: classIndex, fit }: PointReport): Content => {
    const multipliers = fit?.rows
      .filter(({ multiplier }) => multiplier > 0)
      .map(({ multiplier, threshold }) => `${number(multiplier, 4)} at ${thresholdName(threshold)}`);
    return html`<tr
      class=${index === selected ? "selected" : ""}
      @click=${() => store.set({ selected: index, paging: { ...paging, page } })}
    >
      <th scope="row">
        <button
          type="button"
          class="quiet small"
          aria-pressed=${index === selected}
          aria-label="Select point ${index + 1}"
        >
          ${index + 1}
        </button>
      </th>
      <td>${classChip(classIndex)} <span class="name">${store.scene.classes[classIndex]}</span></td>
      <td>${fit && score(fit.score, 4)}</td>
      <td>${multipliers?.length ? multipliers.join(", ") : "0"}</td>
      <td>${fit && number(fit.slack, 4)}</td>
      <td>${fit && CASES[fit.role]}</td>
    </tr>`;
  };
  revealSelection(lab);
  return html`<div class="scroller points">
      <table aria-label="Points">
        <thead>
          <tr>
            ${COLUMNS.map(heading)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(row)}
        </tbody>
      </table>
    </div>
    <div class="pager">
      ${button("‹", () => turn({ page: page - 1 }), { label: "Previous page", disabled: page === 0, look: "small" })}
      <span>Page ${count(page + 1)} of ${count(pages)}</span>
      ${button("›", () => turn({ page: page + 1 }), { label: "Next page", disabled: page + 1 === pages, look: "small" })}
    </div>`;
}
