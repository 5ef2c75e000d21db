/** Small pictures of the plot's marks, for the legend and readouts. */
import { type TemplateResult, html } from "lit";

const RING = "M4 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0";
const LINE = "M1 8h18";
const BAND = "M1 3h18v10H1z";

/** A path, and the classes that paint it. */
const GLYPHS = {
  regions: [BAND, "wash rank-1"],
  thresholds: [LINE, ""],
  margins: [LINE, "thin dashed"],
  intervals: [BAND, "wash"],
  "support-vectors": [RING, ""],
  bound: ["M4.5 2.5h11v11h-11z", ""],
  slack: [LINE, "danger"],
  ruler: ["M1 12h18M5 12V7m5 5V4m5 8V7", "thin"],
  touching: [RING, "dotted"],
  weights: ["M2 8h15m-5-4 5 4-5 4", "accent"],
  lift: ["M1 13c5 0 5-10 9-10s4 10 9 10M1 8h18", "thin"],
  shading: [`${BAND}M7 3v10m6-10v10`, "wash edged rank-1"],
  bump: [`${RING}M7.5 8a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0`, "wash edged accent"],
  slabs: [`${BAND}M1 8h18`, "wash edged rank-1"],
  "core-points": ["M10 1l7 7-7 7-7-7z", ""],
  on: ["M10 1l7 7-7 7-7-7z", "accent"],
  inside: ["M10 1l7 7-7 7-7-7z", "thin dotted"],
  "two-stage": [LINE, "ghost dashed"],
  pinned: [LINE, "ghost dotted"],
  refit: [LINE, "accent dashed"],
  hollow: ["M6 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "thin"],
  wrong: ["M6 4l8 8m0-8l-8 8", "danger"],
  close: ["M10 2a6 6 0 1 1-5.2 9", "accent"],
  spans: ["M2 8h12a2 2 0 1 0 4 0a2 2 0 1 0-4 0", "accent"],
  reach: [LINE, "accent bar"],
  uncertain: [`${RING}M8.3 6.5c0-2 3.4-2 3.4 0 0 1.3-1.7 1.2-1.7 2.7M10 10.4v1.2`, "thin"],
  verdicts: [`${RING}M7.5 5.5l5 5m0-5l-5 5`, "danger"],
};

export type Glyph = keyof typeof GLYPHS;

export function glyph(name: Glyph): TemplateResult {
  const [path, look] = GLYPHS[name];
  return html`<svg class="glyph ${look}" viewBox="0 0 20 16" aria-hidden="true"><path d=${path} /></svg>`;
}
