/** Words that explain themselves on a click, a tap or a key. */
import { type TemplateResult, html } from "lit";
import { GLOSSARY, type Term } from "./glossary.js";

/** Longer terms come first, so that "hard margin" is not taken for "margin". */
const TERMS = (Object.keys(GLOSSARY) as Term[]).sort((one, other) => other.length - one.length);
const ANY_TERM = new RegExp(`\\b((?:${TERMS.join("|")})s?)\\b`, "i");

/** In pixels, between the definition and its word or the element's edge. */
const GAP = 6;

/** The element's one place for a definition. It is always there, so that a screen reader hears it fill. */
export const definitionBox = html`<p class="definition" aria-live="polite"></p>`;

const isPress = (event: Event): boolean => !(event instanceof KeyboardEvent) || [" ", "Enter"].includes(event.key);

/** Under the word if there is room, and else over it. */
function place(box: HTMLElement, word: HTMLElement): void {
  const app = box.parentElement as HTMLElement;
  const [outer, { left, top, bottom }] = [app.getBoundingClientRect(), word.getBoundingClientRect()];
  // A slide show scales the element.
  const scale = outer.width / app.offsetWidth;
  const fitsBelow = bottom + scale * (box.offsetHeight + GAP) < Math.min(innerHeight, outer.bottom);
  const y = fitsBelow ? (bottom - outer.top) / scale + GAP : (top - outer.top) / scale - GAP - box.offsetHeight;
  const x = Math.min((left - outer.left) / scale, app.offsetWidth - box.offsetWidth - GAP);
  Object.assign(box.style, { left: `${Math.max(GAP, x)}px`, top: `${Math.max(0, y)}px` });
}

/** The definition on show. Aborting takes it away. */
let shown: AbortController | undefined;

/** Shows the definition until the user does anything else. */
function define(word: HTMLElement, name: Term): void {
  const box = (word.getRootNode() as ParentNode).querySelector(".definition") as HTMLElement;
  const show = (text: string): void => {
    box.textContent = text;
    word.setAttribute("aria-expanded", String(text !== ""));
  };
  const close = (event: Event): void => {
    if ((event as KeyboardEvent).key === "Escape") event.stopPropagation();
    // Another press on the word closes it through the word's own listener.
    const isOnWord = /down/.test(event.type) && isPress(event) && event.composedPath().includes(word);
    if (!isOnWord) shown?.abort();
  };
  shown?.abort();
  const { signal } = (shown = new AbortController());
  signal.addEventListener("abort", () => show(""));
  for (const type of ["pointerdown", "keydown", "wheel", "resize"]) {
    addEventListener(type, close, { capture: true, signal });
  }
  show(GLOSSARY[name]);
  place(box, word);
}

/** It is no `<button>`, which could neither break across lines nor stand in another control's label. */
export function term(name: Term, face: string = name, label = face): TemplateResult {
  const press = (event: Event): void => {
    if (!isPress(event)) return;
    const word = event.currentTarget as HTMLElement;
    event.preventDefault();
    event.stopPropagation();
    if (word.getAttribute("aria-expanded") === "true") shown?.abort();
    else define(word, name);
  };
  // prettier-ignore
  return html`<span class="term" role="button" tabindex="0" aria-label="${label} (term)" aria-expanded="false" @click=${press} @keydown=${press}>${face}</span>`;
}

/** Text in which each term that is not yet `seen` explains itself, once. */
export function glossed(text: string, seen = new Set<Term>()): (TemplateResult | string)[] {
  return text.split(ANY_TERM).map((part, index) => {
    const name = index % 2 === 1 && TERMS.find((one) => part.toLowerCase().startsWith(one));
    if (!name || seen.has(name)) return part;
    seen.add(name);
    return term(name, part);
  });
}
