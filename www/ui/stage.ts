/** The plot, with what floats over it and what lies under it. */
import { html, nothing, svg } from "lit";
import type { Lab } from "../element/lab.js";
import { exampleOf } from "../engine/examples.js";
import { pointCount } from "../engine/packing.js";
import { onPlotKey, zoomBy } from "../input/keyboard.js";
import { handlesOf } from "../state/guess.js";
import { toPixel, viewAround } from "../state/view.js";
import { drawer } from "./drawers/drawer.js";
import { plural } from "../state/format.js";
import { legend } from "./legend.js";
import { type Notice, noticesOf } from "./notices.js";
import { type Content, button, note } from "./widgets.js";

/** More at once would bury the plot. Closing one shows the next. */
const MOST_NOTICES = 2;

function guessHandles({ store, screen }: Lab): Content {
  const { activity, guess, view } = store.state;
  if (activity !== "guess" || !guess || store.scene.kernel.type !== "linear") return nothing;
  const handles = handlesOf(guess, store.scene.frame, view).map(({ label, position }) => {
    const [x, y] = toPixel(screen.viewport, ...position);
    return svg`<g transform="translate(${x} ${y}) scale(${screen.zoom})"><rect x="-24" y="-11" width="48" height="22" rx="11" /><text y="4">${label}</text></g>`;
  });
  return html`<svg class="handles" aria-hidden="true">${handles}</svg>`;
}

function messages(lab: Lab): Content {
  const { store } = lab;
  const { message, dismissed, dialog } = store.state;
  const close = (press: () => void): Content => button("×", press, { look: "quiet close", label: "Close this notice" });
  const notice = ({ id, text, wayOut }: Notice): Content =>
    html`<div class="notice">
      <p>${text}</p>
      ${wayOut && store.shows(wayOut[0]) ? button(wayOut[1], wayOut[2], { look: "small" }) : nothing}
      ${close(() => store.set({ dismissed: [...dismissed, id] }))}
    </div>`;
  const notices = noticesOf(lab).filter(({ id }) => !dismissed.includes(id));
  return html`<div class="messages" role="status">
    ${
      message && !dialog
        ? html`<div class="notice ${message.isError ? "error" : ""}">
            <p>${message.text}</p>
            ${close(() => store.set({ message: null }))}
          </div>`
        : nothing
    }
    ${notices.slice(0, MOST_NOTICES).map(notice)}
  </div>`;
}

function hint(lab: Lab): Content {
  const { store } = lab;
  const { lens, selected, activity, hold, message } = store.state;
  const isQuiet = message !== null || activity !== null || noticesOf(lab).length > 0 || lab.lessons.lesson !== null;
  const own = exampleOf(store.origin)?.hint;
  const ofLens = {
    margins: store.state.locked ? undefined : own,
    "core-sets": "Only the diamonds reach the second stage.",
    "leave-one-out": "Select a point to see the fit without it.",
  };
  const text =
    hold === "grabbed"
      ? "Arrows move the point. Enter releases it."
      : store.origin && selected === null && store.shows("examples") && ofLens[lens];
  return text && !isQuiet ? html`<p class="hint">${text}</p>` : nothing;
}

function progress({ runner: { unfinished } }: Lab): Content {
  if (!unfinished || unfinished.lensIsReady) return nothing;
  return html`<label class="busy">${unfinished.task}…<progress .value=${unfinished.progress || 0}></progress></label>`;
}

function zoomButtons(lab: Lab): Content {
  const { store } = lab;
  if (!store.shows("zoom")) return nothing;
  return html`<div class="zoom" role="group" aria-label="View">
    ${button("+", () => zoomBy(lab, 1.25), { label: "Zoom in" })}
    ${button("−", () => zoomBy(lab, 0.8), { label: "Zoom out" })}
    ${button("Fit", () => store.set({ view: viewAround(store.scene) }), { label: "Fit to data" })}
  </div>`;
}

export function stage(lab: Lab): Content {
  const { store, pointer } = lab;
  const { layers, activity, tool, locked } = store.state;
  const credit = exampleOf(store.origin)?.credit;
  const description = `Plot of ${plural(pointCount(store.scene), "point")}. Arrows walk through them, Enter grabs one, and ? lists the shortcuts.`;
  return html`<div class="stage">
    <div class="figure">
      <div class="plot">
        <canvas
          tabindex="0"
          role="application"
          aria-label=${description}
          data-tool=${locked ? "pan" : tool}
          @pointerdown=${pointer.down}
          @pointermove=${pointer.move}
          @pointerup=${pointer.up}
          @pointercancel=${pointer.up}
          @touchstart=${pointer.touchStart}
          @wheel=${pointer.wheel}
          @keydown=${(event: KeyboardEvent) => onPlotKey(lab, event)}
        ></canvas>
        ${guessHandles(lab)} ${hint(lab)} ${zoomButtons(lab)} ${progress(lab)}
      </div>
      ${messages(lab)}
    </div>
    ${legend(lab)}
    ${
      layers.includes("ruler") && !activity
        ? html`<div class="ruler">
            <canvas
              role="img"
              aria-label="Score ruler: each point's score, in a lane for its class"
              @click=${pointer.clickRuler}
            ></canvas>
          </div>`
        : nothing
    }
    ${drawer(lab)} ${credit ? note(credit, "credit") : nothing}
  </div>`;
}
