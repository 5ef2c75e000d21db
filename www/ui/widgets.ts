/** The small controls that every panel is made of. */
import { type TemplateResult, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Store } from "../state/store.js";
import { typedNumber } from "../state/format.js";

export type Content = TemplateResult | string | typeof nothing | Content[];

/** Stands for a number that is being computed, so that the layout does not jump. */
export const PENDING = "…";

export const inputOf = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

interface ButtonOptions {
  pressed?: boolean;
  disabled?: boolean;
  /** For a button whose face is not words. */
  label?: string;
  look?: string;
}

/** It is never natively disabled, since that would drop the keyboard's focus from under the user. */
export function button(
  face: Content,
  press: () => unknown,
  { pressed, disabled, label, look }: ButtonOptions = {},
): TemplateResult {
  return html`<button
    type="button"
    class=${look ?? nothing}
    aria-pressed=${pressed ?? nothing}
    aria-label=${label ?? nothing}
    aria-disabled=${disabled ? "true" : nothing}
    @click=${() => disabled || press()}
  >
    ${face}
  </button>`;
}

export function select<T extends string | number>(
  label: string,
  choices: [T, string][],
  chosen: T,
  choose: (value: T) => unknown,
): TemplateResult {
  return html`<select
    aria-label=${label}
    @change=${(event: Event) => choose(choices[(event.target as HTMLSelectElement).selectedIndex][0])}
  >
    ${choices.map(([value, name]) => html`<option .selected=${live(value === chosen)}>${name}</option>`)}
  </select>`;
}

export const field = (label: string, control: Content): TemplateResult =>
  html`<label class="field"><span>${label}</span>${control}</label>`;

export function choice<T extends string | number>(
  label: string,
  choices: [T, string][],
  chosen: T,
  choose: (value: T) => unknown,
): TemplateResult {
  return field(label, select(label, choices, chosen, choose));
}

export function checkbox(label: Content, isChecked: boolean, change: (isChecked: boolean) => unknown): TemplateResult {
  return html`<label class="check">
    <input
      type="checkbox"
      .checked=${live(isChecked)}
      @change=${(event: Event) => change(inputOf(event).checked)}
    />${label}
  </label>`;
}

/**
 * A typed number. If `set` refuses it or changes nothing, the box goes back to `value`.
 * A signed one needs a phone's whole keyboard, since the decimal keypad may have no minus.
 */
export function numberBox(
  store: Store,
  label: string,
  value: number | string,
  set: (value: number) => unknown,
  { isSigned = false } = {},
): TemplateResult {
  const commit = (event: Event): void => {
    store.attempt(() => set(typedNumber(inputOf(event).value, label)));
    inputOf(event).value = String(value);
  };
  return html`<input
    type="text"
    inputmode=${isSigned ? "text" : "decimal"}
    class="number"
    aria-label=${label}
    .value=${String(value)}
    @change=${commit}
  />`;
}

export function range(
  label: string,
  [least, most, step]: number[],
  value: number,
  shown: string,
  slide: (value: number) => unknown,
  release?: () => void,
): TemplateResult {
  return html`<input
    type="range"
    aria-label=${label}
    aria-valuetext=${shown}
    min=${least}
    max=${most}
    step=${step}
    .value=${live(String(value))}
    @input=${(event: Event) => slide(inputOf(event).valueAsNumber)}
    @change=${release}
  />`;
}

interface Setting {
  label: string;
  /** Text, such as "∞", puts the slider at its end. */
  value: number | string;
  /** The slider's ends, as powers of ten. */
  decades: [number, number];
  /** `gesture` is set while the slider is held. */
  set(value: number, gesture: string | null): unknown;
}

/** A positive number, typed or on a logarithmic slider. */
export function logSetting(store: Store, setting: Setting): TemplateResult {
  const { label, value, decades } = setting;
  const slide = (power: number): unknown => setting.set(Number((10 ** power).toPrecision(2)), label);
  const place = typeof value === "string" ? decades[1] : Math.log10(value);
  return html`${field(
    label,
    numberBox(store, label, value, (typed) => setting.set(typed, null)),
  )}
  ${range(`${label}, slider`, [...decades, 0.05], place, String(value), slide, () => store.endGesture())}`;
}

export function card(title: string, aside: Content, body: Content): TemplateResult {
  return html`<section class="card">
    <div class="heading">
      <h2>${title}</h2>
      ${aside}
    </div>
    ${body}
  </section>`;
}

/** A name, its value, and what it means. */
export type Readout = [name: Content, value: Content, meaning?: string];

export function readouts(rows: Readout[], explains = false): TemplateResult {
  const row = ([name, value, meaning]: Readout): TemplateResult =>
    html`<div>
      <dt>${name}</dt>
      <dd>${value}</dd>
      ${explains && meaning ? html`<dd class="note">${meaning}</dd>` : nothing}
    </div>`;
  return html`<dl>${rows.map(row)}</dl>`;
}

export function explainButton(store: Store): TemplateResult {
  const { explains } = store.state;
  return button("Explain", () => store.set({ explains: !explains }), { pressed: explains, look: "quiet small" });
}

export const note = (text: Content, look = ""): TemplateResult => html`<p class="note ${look}">${text}</p>`;

export const buttons = (...row: Content[]): TemplateResult => html`<div class="buttons">${row}</div>`;

export const classChip = (classIndex: number): TemplateResult =>
  html`<span class="chip rank-${classIndex + 1}">${classIndex + 1}</span>`;

/** The first cell of each row heads it. */
export function dataTable(label: string, headings: string[], rows: Content[][]): TemplateResult {
  return html`<div class="scroller" role="group" tabindex="0" aria-label=${label}>
    <table>
      <thead>
        <tr>
          ${headings.map((heading) => (heading ? html`<th>${heading}</th>` : html`<td></td>`))}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([first, ...cells]) =>
            html`<tr>
              ${first ? html`<th scope="row">${first}</th>` : html`<td></td>`}${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}
