/** HTML for other pages. Users' text goes in only through `escaped` or `json`. */
import { areAllControls, controlsMeant } from "../display/controls.js";
import { LENSES } from "../features/list.js";
import type { Snapshot } from "../workspace/snapshot.js";

/** What a link or snippet carries: what is on show and, if one is open, the lesson or its id. */
export interface Shared {
  state: Snapshot;
  lesson?: unknown;
}

export const escaped = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** No `<` is left, so nothing inside can end the script element. */
const json = (value: unknown, kind = ""): string =>
  `\n  <script type="application/json"${kind}>${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;

/** Attributes and a scene where those say it all, since authors edit them. Otherwise, the whole state. */
function elementTag({ state, lesson }: Shared): string {
  const { scene, lens = "margins", layers = [], controls = [], view, theme, locked, projector } = state;
  const isPlain =
    scene.points.length > 0 &&
    !state.pinned &&
    !state.activity &&
    !state.features &&
    !state.repair &&
    state.selected === null &&
    state.pair === null;
  const attributes = Object.entries({
    lens,
    layers: String(layers) !== String(LENSES.find(({ name }) => name === lens)?.preset) && (layers.join(" ") || "none"),
    controls: !areAllControls(controlsMeant(controls)) && (controls.join(" ") || "none"),
    view: view !== undefined && [...view.centre, ...view.extent].join(" "),
    theme: theme !== "auto" && theme,
    locked,
    projector,
  }).flatMap(([name, value]) =>
    !value || !isPlain ? [] : value === true ? [` ${name}`] : [` ${name}="${escaped(value)}"`],
  );
  const children = [
    isPlain ? json(scene) : json(state, " data-state"),
    lesson === undefined ? "" : json(lesson, " data-lesson"),
  ];
  return `<margin-lab${attributes.join("")}>${children.join("")}\n</margin-lab>`;
}

export function elementSnippet(shared: Shared, script: string): string {
  return `<script src="${escaped(script)}"></script>\n${elementTag(shared)}`;
}

export function iframeSnippet(link: string): string {
  return `<iframe src="${escaped(link)}" title="Margin Lab" width="100%" height="640" style="border: 0"></iframe>
<script>
  addEventListener("message", ({ source, data }) => {
    for (const frame of document.querySelectorAll("iframe"))
      if (frame.contentWindow === source && data?.type === "margin-lab:height") frame.height = data.height;
  });
</script>`;
}

export function offlinePage(shared: Shared, script: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Margin Lab</title>
<style>body { margin: 0 } @media (min-width: 860px) { margin-lab { height: 100dvh } }</style>
<main>${elementTag(shared)}</main>
<script>${script.replace(/<(\/script|!--)/gi, "\\x3c$1")}</script>
</html>
`;
}
