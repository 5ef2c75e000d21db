import { html } from "lit";
import type { Display, Theme } from "../../display/display.js";
import { SHORTCUTS } from "../../input/keyboard.js";
import { checkbox, choice } from "../../ui/fields.js";
import { type Content, dataTable } from "../../ui/widgets.js";

const THEMES: [Theme, string][] = [
  ["auto", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];

export function displayDialog({ display }: { display: Display }): Content {
  return [
    choice("Theme", THEMES, display.state.theme, (theme) => display.set({ theme })),
    checkbox("Projector mode: large marks and type", display.state.projector, (projector) =>
      display.set({ projector }),
    ),
    html`<h3>Keys, while the plot has focus</h3>`,
    dataTable("Shortcuts", ["Key", "What it does"], SHORTCUTS),
  ];
}
