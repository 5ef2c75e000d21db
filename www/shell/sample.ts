/** The size and noise of a seeded example, while its points are untouched. */
import { html, nothing } from "lit";
import type { Recipe } from "../api/types.js";
import type { Document } from "../document/document.js";
import { drawnFrom } from "../document/origin.js";
import { exampleOf } from "../engine/examples.js";
import { field, logSetting, numberBox, range } from "../ui/fields.js";
import { type Content, button } from "../ui/widgets.js";

export function sampleCard(document: Document): Content {
  const own = exampleOf(document.origin)?.recipe;
  if (!own || !document.origin) return nothing;
  const recipe = { ...own, ...document.origin };
  const redraw = (changes: Partial<Recipe>, gesture?: string): void => {
    const { scene, origin } = drawnFrom({ ...recipe, ...changes });
    // Test points of the old noise would not be of this sample's kind. The Test lens draws new ones.
    document.apply({
      type: "redraw",
      scene: { ...document.scene, points: scene.points, test: undefined },
      origin,
      gesture,
    });
  };
  const setSize = (size: number, gesture?: string): void => redraw({ size: Math.round(size) }, gesture);
  const setNoise = (noise: number, gesture?: string): void => redraw({ noise }, gesture);
  return html`<details class="card">
    <summary>Size and noise</summary>
    ${logSetting({ label: "Points", value: recipe.size, decades: [0.9, 5], set: setSize })}
    ${field("Noise", numberBox("Noise", recipe.noise, setNoise))}
    ${range("Noise, slider", [0, 1.5, 0.01], recipe.noise, String(recipe.noise), (noise) => setNoise(noise, "noise"))}
    ${button("New sample", () => redraw({ seed: (recipe.seed + 1) >>> 0 }))}
  </details>`;
}
