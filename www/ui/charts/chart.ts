/** A chart in a panel: its canvas, its text alternative, and its files. */
import { type TemplateResult, html, nothing } from "lit";
import type { Session } from "../../engine/instance.js";
import type { Axis, Chart, Tile, Tiles } from "../../engine/report.js";
import { number, percent } from "../../text/format.js";
import { paintedCanvas } from "../canvas.js";
import { download, pngOf } from "../files.js";
import { guarded } from "../refusal.js";
import { button } from "../widgets.js";
import { type Drawing, type Line, type Lines, paint } from "./drawing.js";

/** What a chart needs of a feature's context. */
interface Owner {
  ask<T>(this: void, work: (session: Session) => T): T;
  shows(this: void, control: "share"): boolean;
}

interface Common {
  /** What it charts, in a few words. It also names the files. */
  label: string;
  /** A click gives a value of the horizontal axis, or the index of a tile. */
  choose?: (choice: number) => unknown;
}

export const tile = (fields: Partial<Tile>): Tile => ({
  shade: null,
  map: null,
  label: "",
  caption: [],
  isBest: false,
  isCurrent: false,
  ...fields,
});

/** Values as the points of a series, at 0, 1, 2 and so on. */
export const byStep = (values: number[]): Line["points"] => values.map((value, step) => [step, value]);

function spoken({ scale }: Axis, value: number): string {
  return scale === "percent" ? percent(value) : scale === "linear" ? number(value) : String(value);
}

/** Where each named curve starts, ends and is lowest. */
function coursesOf({ x, y, series }: Lines): string {
  const place = ([across, up]: [number, number]): string => `${spoken(y, up)} at ${x.name} ${spoken(x, across)}`;
  const course = ({ name, points, pen }: Line): string => {
    const known = points.filter(([, value]) => Number.isFinite(value));
    if (!name || known.length === 0 || pen === "discs" || pen === "rings") return "";
    const [first, last] = [known[0], known[known.length - 1]];
    const lowest = known.reduce((least, point) => (point[1] < least[1] ? point : least));
    const dip = lowest[1] < Math.min(first[1], last[1]) ? `, and is lowest, ${place(lowest)}` : "";
    return ` ${name} runs from ${place(first)} to ${place(last)}${dip}.`;
  };
  return series.map(course).join("");
}

async function fileOf({ ask }: Owner, chart: Chart, label: string, format: "SVG" | "PNG"): Promise<File> {
  const name = `margin-lab-${label.toLowerCase().replace(/[^a-z0-9]+/g, "-")}`;
  if (format === "SVG")
    return new File([ask((session) => session.chartSvg(chart))], `${name}.svg`, { type: "image/svg+xml" });
  const png = await pngOf((canvas, ratio) => ask((session) => session.drawChart(canvas, chart, ratio)));
  return new File([png], `${name}.png`, { type: "image/png" });
}

function figure(owner: Owner, { label, choose }: Common, drawing: Drawing, words: string): TemplateResult {
  let onShow: Chart | undefined;
  const click = ({ target, clientX, clientY }: MouseEvent): void => {
    const chart = onShow;
    if (!chart || !choose || !(target instanceof HTMLCanvasElement)) return;
    const { left, top, width } = target.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((length) => (length * target.clientWidth) / width);
    const choice = owner.ask((session) => session.choiceOnChart(chart, x, y));
    if (choice !== undefined) choose(choice);
  };
  const save = (format: "SVG" | "PNG"): TemplateResult =>
    button(format, () => onShow && fileOf(owner, onShow, label, format).then(download), {
      look: "quiet small",
      label: `Save the chart as ${format}`,
    });
  return html`<div class="chart ${choose ? "choosable" : ""}" @click=${guarded(click)}>
    ${paintedCanvas(`${label}.${words}`, (easel) => (onShow = paint(drawing, easel)))}
    ${owner.shows("share") ? html`<div class="save">${save("SVG")}${save("PNG")}</div>` : nothing}
  </div>`;
}

export function lineChart(owner: Owner, { label, choose, ...lines }: Common & Lines): TemplateResult {
  return figure(owner, { label, choose }, { lines }, coursesOf(lines));
}

/** `words` say what the tiles show, for those who cannot see them. */
export function tileChart(
  owner: Owner,
  { label, choose, words, ...tiles }: Common & Tiles & { words: string },
): TemplateResult {
  return figure(owner, { label, choose }, { tiles }, ` ${words}`);
}
