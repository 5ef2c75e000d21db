/** The size and noise of a seeded example, while its points are untouched. */
import { html, nothing } from "lit";
import type { Recipe } from "../../api/types.js";
import { exampleScene, exampleOf } from "../../engine/examples.js";
import type { Store } from "../../state/store.js";
import { type Content, button, field, logSetting, numberBox, range } from "../widgets.js";

export function sampleCard(store: Store): Content {
  const own = exampleOf(store.origin)?.recipe;
  if (!own || !store.origin) return nothing;
  const { id, ...recipe } = { ...own, ...store.origin };
  const redraw = (changes: Partial<Recipe>, gesture: string | null = null): unknown =>
    store.attempt(() => {
      const next = { ...recipe, ...changes };
      store.open({ ...store.scene, points: exampleScene(id, next).points }, { id, ...next }, true, gesture);
    });
  return html`<details class="card">
    <summary>Size and noise</summary>
    ${logSetting(store, { label: "Points", value: recipe.size, decades: [0.9, 5], set: (size, gesture) => redraw({ size: Math.round(size) }, gesture) })}
    ${field(
      "Noise",
      numberBox(store, "Noise", recipe.noise, (noise) => redraw({ noise })),
    )}
    ${range(
      "Noise, slider",
      [0, 1.5, 0.01],
      recipe.noise,
      String(recipe.noise),
      (noise) => redraw({ noise }, "noise"),
      () => store.endGesture(),
    )}
    ${button("New sample", () => redraw({ seed: (recipe.seed + 1) >>> 0 }))}
  </details>`;
}
