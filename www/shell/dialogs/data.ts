import { html, nothing } from "lit";
import type { Document } from "../../document/document.js";
import { MAX_CLASSES, swapped } from "../../document/edits.js";
import type { Preview } from "../../engine/report.js";
import { readsTables } from "../../engine/table.js";
import type { Importer } from "../../share/importer.js";
import type { Sharer } from "../../share/sharer.js";
import { count, plural } from "../../text/format.js";
import { checkbox, choice, inputOf } from "../../ui/fields.js";
import { type Content, button, buttons, dataTable, note } from "../../ui/widgets.js";
import type { RecentScenes } from "./recent-scenes.js";
import { recentScenes } from "./recent.js";
import { reorderButtons } from "./classes.js";

/** A wider table shows only its first columns, and the chosen ones. */
const COLUMNS_SHOWN = 12;
const BINS = Array.from({ length: MAX_CLASSES - 1 }, (_, index): [number, string] => [
  index + 2,
  `${index + 2} ordered bins`,
]);

export interface DataParts {
  readonly document: Document;
  readonly importer: Importer;
  readonly sharer: Sharer;
  readonly recent: RecentScenes | null;
}

function sources({ document, importer, sharer }: DataParts): Content {
  const save = button("Save this scene as JSON", () => sharer.save("scene"));
  if (document.locked) return [note("The points are locked here, so no other data can be opened."), buttons(save)];
  const chosen = (event: Event): void => {
    const [file] = inputOf(event).files ?? [];
    inputOf(event).value = "";
    if (file) void importer.openFile(file);
  };
  const read = (event: Event): void => {
    event.preventDefault();
    importer.openText(
      ((event.target as Element).closest("dialog")?.querySelector("textarea") as HTMLTextAreaElement).value,
    );
  };
  return html`
    ${note(
      readsTables()
        ? "Open, drop or paste a table (CSV, tab or space separated, LIBSVM), a saved scene or a lesson. Nothing leaves this device."
        : "Open, drop or paste a saved scene or a lesson. To read tables, use the Margin Lab site.",
    )}
    <label class="field"><span>Open a file</span><input type="file" @change=${chosen} /></label>
    <label class="stacked"
      >Or paste it here<textarea rows="6" spellcheck="false" placeholder="x,y,class"></textarea>
    </label>
    <div class="buttons">
      <button type="button" class="primary" @click=${read}>Read the text</button>
      ${save}
    </div>
  `;
}

function classOrder(importer: Importer, { classes, orderBasis }: Preview): Content {
  const orderedByValue = orderBasis === "numbers";
  const names = classes.map(({ name }) => name);
  const swap = (upper: number): void => importer.choose({ order: swapped(names, upper) });
  const row = ({ name, count: size }: Preview["classes"][number], index: number): Content =>
    html`<li>
      <b>${index + 1}</b><span class="name">${name}</span
      ><span class="note">${plural(size, "point")}</span
      >${orderedByValue ? nothing : reorderButtons(names, index, swap)}
    </li>`;
  if (classes.length === 0) return nothing;
  return html`<h3>${orderedByValue ? "Classes, by value" : "Put the classes in order, lowest first"}</h3>
    <ol class="class-list">
      ${classes.map(row)}
    </ol>`;
}

function skippedRows({ skipped, skippedCount }: Preview): Content {
  if (skippedCount === 0) return nothing;
  return html`<details>
    <summary>${plural(skippedCount, "row")} skipped</summary>
    ${skipped.map(({ line, reason }) => note(`Line ${count(line)}: ${reason}`))}
    ${skippedCount > skipped.length ? note(`And ${count(skippedCount - skipped.length)} more.`) : nothing}
  </details>`;
}

function choices(importer: Importer, preview: Preview): Content {
  const { columns, rows, x, y, label, bins, problem, pointCount } = preview;
  const names = columns.map(({ name }, index): [number, string] => [index, name]);
  const shown = names.filter(([index]) => index < COLUMNS_SHOWN || [x, y, label].includes(index));
  return html`
    ${dataTable(
      "The first rows",
      shown.map(([, name]) => name),
      rows.map((row) => shown.map(([index]) => row[index])),
    )}
    <div class="columns">
      <div>
        ${choice("x", names, x, (column) => importer.choose({ x: column }))}
        ${choice("y", names, y, (column) => importer.choose({ y: column }))}
        ${choice("Class", names, label, (column) => importer.choose({ label: column, order: undefined, bins: undefined }))}
        ${
          columns[label]?.numeric
            ? choice("Cut into", [[0, "one class for each value"], ...BINS], bins ?? 0, (amount) =>
                importer.choose({ bins: amount || undefined, order: undefined }),
              )
            : nothing
        }
        ${checkbox("Standardise (the axes keep their units)", importer.options.standardise ?? true, (standardise) => importer.choose({ standardise }))}
        ${skippedRows(preview)}
      </div>
      <div>${classOrder(importer, preview)}</div>
    </div>
    <div role="alert">${problem ? html`<div class="notice error"><p>${problem}</p></div>` : nothing}</div>
    ${buttons(
      button(problem ? "Import" : `Import ${plural(pointCount, "point")}`, () => importer.accept(), {
        look: "primary",
        disabled: problem !== null,
      }),
      button("Choose another table", () => importer.close()),
    )}
  `;
}

export function dataDialog(parts: DataParts): Content {
  const { importer, recent } = parts;
  return importer.preview
    ? choices(importer, importer.preview)
    : [sources(parts), recent ? recentScenes(recent) : nothing];
}
