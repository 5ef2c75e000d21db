import { html, nothing } from "lit";
import type { Lab } from "../../element/lab.js";
import type { Activity, Lens } from "../../state/vocabulary.js";
import { ACTIVITY_NAMES } from "../drawers/drawer.js";
import { count, settingsOf } from "../../state/format.js";
import { glyph } from "../glyphs.js";
import { type Content, button, buttons, card, note } from "../widgets.js";
import { widthOf } from "./result.js";

function ghost({ store, report }: Lab): Content {
  if (!store.pinned) return nothing;
  const fit = report?.pinned;
  const results = fit?.status === "optimal" ? `. Margin ${widthOf(fit)}, ${count(fit.errors)} misplaced.` : "";
  return note(html`${glyph("pinned")}Pinned: ${settingsOf(store.pinned)}${results}`);
}

export function tryCard(lab: Lab): Content {
  const { store, activities, report } = lab;
  const { lens, activity, locked } = store.state;
  const toggle = (name: Activity): void => {
    activities.toggle(name);
    // Where the parts stack, the drawer opens far above its button.
    requestAnimationFrame(() => lab.host.root().querySelector(".drawer")?.scrollIntoView({ block: "nearest" }));
  };
  const opener = (name: Activity): Content =>
    button(ACTIVITY_NAMES[name], () => toggle(name), { pressed: activity === name });
  const hasFit = report?.fit?.status === "optimal";
  const pin = button(store.pinned ? "Unpin" : "Pin as a ghost", () => store.pin(store.pinned ? null : store.scene), {
    disabled: !hasFit && !store.pinned,
  });
  const keep: Content = locked
    ? nothing
    : button("Keep only the support vectors", () => activities.keepSupportVectors(), { disabled: !hasFit });
  const offers: Record<Lens, Content[]> = {
    margins: [opener("guess"), opener("trace"), opener("table"), opener("formulas"), pin, keep],
    "core-sets": [opener("growth"), opener("compare")],
    "leave-one-out": [opener("sweep"), opener("table")],
  };
  return card("Try", nothing, [
    buttons(...offers[lens], lens !== "margins" && store.pinned ? pin : nothing),
    ghost(lab),
  ]);
}
