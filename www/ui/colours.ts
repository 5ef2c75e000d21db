/** The canvas cannot read CSS, so hidden probes wear each colour, and this reads them back. */
import { type CSSResult, type TemplateResult, html, unsafeCSS } from "lit";
import { MAX_CLASSES } from "../document/edits.js";
import { paletteOf } from "./palette.js";

export type Rgb = [number, number, number];

const ROLES = ["paper", "ink", "muted", "accent", "danger", "ghost"] as const;
const RANKS = Array.from({ length: MAX_CLASSES }, (_, index) => index + 1);

export type Colours = Record<(typeof ROLES)[number], Rgb> & { classes: Rgb[] };

export const colourRules: CSSResult = unsafeCSS(
  [
    ...ROLES.map((role) => `.probes .${role}{--class:var(--${role})}`),
    ...RANKS.map(
      (rank) =>
        `.rank-${rank}{--class:var(--margin-lab-class-${rank},var(--ramp-${rank}));--on-class:var(--on-${rank})}`,
    ),
  ].join(""),
);

/** A probe's colour has a transition, so its end tells of any change: the theme, the system's, or the host's CSS. */
export function probes(onChange: () => void): TemplateResult {
  const names = [...ROLES, ...RANKS.map((rank) => `rank-${rank}`)];
  return html`<div class="probes" @transitionend=${onChange}>${names.map((name) => html`<i class=${name}></i>`)}</div>`;
}

/** A canvas turns any CSS colour into bytes. */
function bytesOf(colours: string[]): Rgb[] {
  const context = new OffscreenCanvas(colours.length, 1).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser gave no canvas to draw on.");
  colours.forEach((colour, index) => {
    context.fillStyle = colour;
    context.fillRect(index, 0, 1, 1);
  });
  const { data } = context.getImageData(0, 0, colours.length, 1);
  return colours.map((_, index) => [data[4 * index], data[4 * index + 1], data[4 * index + 2]]);
}

function legibleOn(colour: Rgb): string {
  const [red, green, blue] = colour.map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}

/** Sets the palette for `count` classes on `root`, and reads the colours that result. */
export function readColours(root: HTMLElement, count: number): Colours {
  const dark = paletteOf(count, "dark");
  paletteOf(count, "light").forEach((light, rank) =>
    root.style.setProperty(`--ramp-${rank + 1}`, `var(--light,${light}) var(--dark,${dark[rank]})`),
  );
  // The background has the same colour as the text but no transition, so it is up to date at once.
  const all = bytesOf(
    Array.from(root.querySelectorAll(".probes i"), (probe) => getComputedStyle(probe).backgroundColor),
  );
  const [paper, ink, muted, accent, danger, ghost, ...classes] = all;
  classes.forEach((colour, rank) => root.style.setProperty(`--on-${rank + 1}`, legibleOn(colour)));
  return { paper, ink, muted, accent, danger, ghost, classes };
}
