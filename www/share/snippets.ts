/** HTML for other pages. Users' text goes in only through `escaped` or `json`. */
import { type Shared, attributesOf, isPlain } from "./shared.js";

/** Both give ASCII, which reads the same whatever the host page's encoding. */
export const escaped = (text: string): string =>
  text.replace(/[&<>"']|[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`);

/** No `<` is left, so nothing inside can end the script element. */
function json(value: unknown, kind = ""): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `\n  <script type="application/json"${kind}>${JSON.stringify(value).replace(/<|[^ -~]/g, escape)}</script>`;
}

/** Attributes and a scene where those say it all, since authors edit them. Otherwise, the whole state. */
function elementTag(shared: Shared): string {
  if ("lesson" in shared) return `<margin-lab remember>${json(shared.lesson, " data-lesson")}\n</margin-lab>`;
  const { state } = shared;
  const { scene, view } = state;
  const isByAttributes = scene.points.length > 0 && isPlain(state);
  const all = { ...attributesOf(state), view: view && [...view.centre, ...view.extent].join(" ") };
  const attributes = Object.entries<string | boolean | undefined>(isByAttributes ? all : {}).map(([name, value]) =>
    !value ? "" : value === true ? ` ${name}` : ` ${name}="${escaped(value)}"`,
  );
  const child = isByAttributes ? json(scene) : json(state, " data-state");
  return `<margin-lab${attributes.join("")}>${child}\n</margin-lab>`;
}

/** Without the `div`, MkDocs takes the element for a word in a paragraph, and moves its scene out of it. */
export function elementSnippet(shared: Shared, script: string): string {
  return `<script src="${escaped(script)}"></script>\n<div>\n${elementTag(shared)}\n</div>`;
}

export function iframeSnippet(link: string): string {
  return `<iframe src="${escaped(link)}" title="Margin Lab" width="100%" height="640" allow="clipboard-write" style="border: 0"></iframe>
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
