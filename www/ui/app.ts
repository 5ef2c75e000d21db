/** The whole element, from its state. */
import { type TemplateResult, html, nothing } from "lit";
import { probes } from "./colours.js";
import type { Lab } from "../element/lab.js";
import { onAnyKey } from "../input/keyboard.js";
import { coreSetsCard, slabCard } from "./cards/core-sets.js";
import { inspectorCard } from "./cards/inspector.js";
import { leaveOneOutCard } from "./cards/leave-one-out.js";
import { lessonCard } from "./cards/lesson.js";
import { modelCard } from "./cards/model.js";
import { resultCard } from "./cards/result.js";
import { sampleCard } from "./cards/sample.js";
import { tryCard } from "./cards/try.js";
import { dialog } from "./dialogs/dialog.js";
import { header } from "./header.js";
import { rail } from "./rail.js";
import { stage } from "./stage.js";
import { type Content, card, note } from "./widgets.js";

const LENS_CARDS = { margins: resultCard, "core-sets": coreSetsCard, "leave-one-out": leaveOneOutCard };

function side(lab: Lab): Content {
  const { store } = lab;
  const { lens } = store.state;
  const cards = [
    modelCard(store),
    store.shows("inspector") && lens === "leave-one-out" ? inspectorCard(lab) : nothing,
    store.shows("results") ? LENS_CARDS[lens](lab) : nothing,
    store.shows("inspector") && lens !== "leave-one-out" ? inspectorCard(lab) : nothing,
    store.shows("try") ? tryCard(lab) : nothing,
    store.shows("slab") && lens === "core-sets" ? slabCard(lab) : nothing,
    store.shows("examples") ? sampleCard(store) : nothing,
  ];
  // The column stays while the inspector is empty, or selecting a point would resize the plot under the pointer.
  if (cards.every((one) => one === nothing)) {
    if (!store.shows("inspector")) return nothing;
    cards.push(card("Point", nothing, note("Select a point to see its numbers.")));
  }
  return html`<div class="side" role="group" aria-label="Settings and results" tabindex="0">${cards}</div>`;
}

export function app(lab: Lab): TemplateResult {
  const { store, screen, importer } = lab;
  const { theme, projector, controls } = store.state;
  const recolour = (): void => {
    screen.forgetColours();
    lab.refresh();
  };
  return html`<div
    class="app ${theme} ${projector ? "projector" : ""} ${controls.length === 0 && !lab.lessons.lesson ? "bare" : ""}"
    @keydown=${(event: KeyboardEvent) => onAnyKey(lab, event)}
    @dragover=${importer.dragOver}
    @drop=${importer.drop}
    @paste=${importer.paste}
  >
    ${header(lab)}
    <div class="body">${lessonCard(lab)}${rail(store)}${stage(lab)}${side(lab)}</div>
    ${dialog(lab)} ${probes(recolour)}
    <div class="announcer" aria-live="polite"></div>
  </div>`;
}
