/** A small line chart. Positions are percentages, so it stretches with its box and its text does not. */
import { type TemplateResult, html, nothing, svg } from "lit";

export interface Series {
  name: string;
  /** `null` leaves a gap. */
  values: (number | null)[];
  /** Classes for colour and dashes. */
  look: string;
}

interface Chart {
  label: string;
  /** The names of the axis along the bottom, and of the one at the side. */
  axes: [string, string];
  series: Series[];
  /** Labels along the bottom, by index. */
  ticks: [number, string][];
  /** The values at the bottom and top, and their labels. Values beyond them are cut off. */
  scale: [[number, string], [number, string]];
  /** The index to mark. It need not be whole. */
  cursor: number | null;
  choose: (index: number) => void;
}

export function chart({
  label,
  axes,
  series,
  ticks,
  scale: [[low, lowLabel], [high, highLabel]],
  cursor,
  choose,
}: Chart): TemplateResult {
  const last = Math.max(1, series[0].values.length - 1);
  const across = (index: number): number => (100 * index) / last;
  const down = (value: number): number => Math.max(-999, Math.min(999, (100 * (high - value)) / (high - low || 1)));
  const path = (values: Series["values"]): string =>
    values
      .map((value, index) =>
        value === null ? "" : `${(values[index - 1] ?? null) === null ? "M" : "L"}${across(index)} ${down(value)}h0`,
      )
      .join("");
  const click = (event: MouseEvent): void => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    choose(Math.max(0, Math.min(series[0].values.length - 1, Math.round((last * (event.clientX - left)) / width))));
  };
  return html`<div class="chart">
    <div class="key">
      ${series.map(
        ({ name, look }) =>
          html`<span
            ><svg class="glyph ${look}" viewBox="0 0 20 16" aria-hidden="true"><path d="M0 8h20" /></svg>${name}</span
          >`,
      )}
    </div>
    <div class="frame" role="img" aria-label=${label} @click=${click}>
      <svg class="curves" viewBox="0 -2 100 104" preserveAspectRatio="none">
        ${cursor === null ? nothing : svg`<path class="cursor" d="M${across(cursor)} -2v104" />`}
        ${series.map(({ values, look }) => svg`<path class=${look} d=${path(values)} />`)}
      </svg>
      <svg class="labels">
        <text x="-6" y="9" text-anchor="end">${highLabel}</text>
        <text x="-6" y="100%" text-anchor="end">${lowLabel}</text>
        ${ticks.map(([index, text]) => svg`<text x="${across(index)}%" y="100%" dy="1.2em" text-anchor="middle">${text}</text>`)}
        <text x="50%" y="100%" dy="2.3em" text-anchor="middle">${axes[0]}</text>
        <svg y="50%"><text transform="rotate(-90)" dy="-0.6em" text-anchor="middle">${axes[1]}</text></svg>
      </svg>
    </div>
  </div>`;
}
