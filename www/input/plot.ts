/** What pointers and keys on the plot are handed. */
import type { Display } from "../display/display.js";
import { type Pair, toRoundPosition, zoomed } from "../display/view.js";
import { edit } from "../document/commands.js";
import type { Document } from "../document/document.js";
import { adding, keeping } from "../document/edits.js";
import { pointCount } from "../engine/packing.js";
import type { Screen } from "./screen.js";

export interface Plot {
  readonly document: Document;
  readonly display: Display;
  readonly screen: Screen;
}

export function addPoint({ document, display, screen }: Plot, pixel: Pair, hold: "clicked" | "grabbed"): void {
  document.apply(edit(adding([[...toRoundPosition(screen.viewport, pixel), display.state.currentClass]])));
  display.select(pointCount(document.scene) - 1, hold);
}

export function deletePoint({ document }: Pick<Plot, "document">, point: number): void {
  document.apply(edit(keeping((other) => other !== point)));
}

export function zoomBy({ display, screen }: Omit<Plot, "document">, factor: number, pixel?: Pair): void {
  display.set({ view: zoomed(display.state.view, screen.viewport, factor, pixel) });
}
