/** The column of cards beside the plot. */
import { html, nothing } from "lit";
import type { Plot } from "../input/plot.js";
import { type Content, card, note } from "../ui/widgets.js";
import type { Workspace } from "../workspace/workspace.js";
import { answerCard } from "./answer.js";
import { drawer } from "./drawer.js";
import { inspectorCard } from "./inspector.js";
import { modelCard } from "./model.js";
import { sampleCard } from "./sample.js";
import { tryCard } from "./try.js";

export function side(workspace: Workspace, plot: Plot): Content {
  const { document, display, features } = workspace;
  const cards = [
    // Large type needs more height than there is under the plot.
    display.state.projector ? drawer(workspace) : nothing,
    display.shows("results") ? answerCard(workspace) : nothing,
    modelCard(workspace),
    display.shows("inspector") ? inspectorCard(workspace, plot) : nothing,
    display.shows("try") ? tryCard(workspace, plot.screen.root) : nothing,
    features.lens.settings?.(workspace.contextOf(features.lens)) ?? nothing,
    display.shows("examples") ? sampleCard(document) : nothing,
  ];
  // The column stays while the inspector is empty, or selecting a point would resize the plot under the pointer.
  if (cards.every((one) => one === nothing)) {
    if (!display.shows("inspector")) return nothing;
    cards.push(card("Point", nothing, note("Select a point to see its numbers.")));
  }
  return html`<div class="side" role="group" aria-label="Settings and results" tabindex="0">${cards}</div>`;
}
