/** The legend, whose entries are also the layers' switches. */
import { html, nothing } from "lit";
import type { Lab } from "../element/lab.js";
import { LAYERS, LENS_LAYERS, type Layer } from "../state/vocabulary.js";
import { type Glyph, glyph } from "./glyphs.js";
import { type Content, button } from "./widgets.js";

const entry = (name: Glyph, text: string): Content => html`${glyph(name)}<span>${text}</span>`;

const FACES: Record<Layer, Content> = {
  regions: entry("regions", "Regions"),
  thresholds: entry("thresholds", "Thresholds"),
  margins: entry("margins", "Margins"),
  intervals: entry("intervals", "Intervals"),
  "support-vectors": [glyph("support-vectors"), entry("bound", "Support vectors")],
  slack: entry("slack", "Slack"),
  ruler: entry("ruler", "Ruler"),
  slabs: entry("slabs", "Slabs"),
  "core-points": [entry("core-points", "Core points outside, "), entry("on", "on, "), entry("inside", "inside")],
  "two-stage": entry("two-stage", "Two-stage fit"),
  spans: entry("spans", "Span size"),
  verdicts: [entry("safe", "Safe "), entry("uncertain", "May be an error "), entry("verdicts", "Error")],
};

export function legend({ store, report }: Lab): Content {
  if (!store.shows("legend")) return nothing;
  const { layers, lens, showsAllLayers } = store.state;
  const toggle = (layer: Layer): void =>
    store.set({ layers: LAYERS.filter((other) => layers.includes(other) !== (other === layer)) });
  const listed = LAYERS.filter(
    (layer) => showsAllLayers || layers.includes(layer) || LENS_LAYERS[lens].includes(layer),
  );
  // It keeps its place while unused, or selecting a point could wrap the legend and move the plot under the pointer.
  const refit = html`<span class="layer ${report?.point?.leftOut ? "" : "unused"}"
    >${entry("refit", "Without it")}</span
  >`;
  return html`<div class="legend" role="group" aria-label="Layers">
    ${listed.map((layer) => button(FACES[layer], () => toggle(layer), { pressed: layers.includes(layer), look: "layer" }))}
    ${layers.includes("verdicts") ? refit : nothing}
    ${button(showsAllLayers ? "Fewer" : "More", () => store.set({ showsAllLayers: !showsAllLayers }), {
      look: "quiet small",
      label: showsAllLayers ? "Fewer layers" : "More layers",
    })}
  </div>`;
}
