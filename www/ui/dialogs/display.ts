import { html } from "lit";
import type { Lab } from "../../element/lab.js";
import { SHORTCUTS } from "../../input/keyboard.js";
import type { Theme } from "../../state/vocabulary.js";
import { type Content, checkbox, choice, dataTable } from "../widgets.js";

const THEMES: [Theme, string][] = [
  ["auto", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];

export function displayDialog({ store }: Lab): Content {
  return [
    choice("Theme", THEMES, store.state.theme, (theme) => store.set({ theme })),
    checkbox("Projector mode: large marks and type", store.state.projector, (projector) => store.set({ projector })),
    html`<h3>Keys, while the plot has focus</h3>`,
    dataTable("Shortcuts", ["Key", "What it does"], SHORTCUTS),
  ];
}
