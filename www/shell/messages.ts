/** The strip beside the plot for warnings, notices and hints. One at a time is on show, so it keeps its height. */
import { html, nothing } from "lit";
import type { Tool } from "../display/display.js";
import { edit } from "../document/commands.js";
import type { Notice } from "../features/feature.js";
import { glossed } from "../ui/terms.js";
import { type Content, button } from "../ui/widgets.js";
import type { Workspace } from "../workspace/workspace.js";

type Parts = Pick<Workspace, "document" | "display" | "messages" | "features" | "notices" | "remedyFor" | "contextOf">;

const LOCKED_HINT = "The points are locked. Drag to pan.";

const TOOL_HINTS: Record<Tool, string> = {
  point: "Drag a point, or click the plot to add one.",
  brush: "Drag to scatter points of the current class.",
  erase: "Drag over points to erase them.",
  pan: "Drag to move the view.",
};

/** Closing one shows the next, so the button says how many are waiting. */
function closer(close: () => void, subject: string, waiting: number): Content {
  return waiting > 0
    ? button(`${waiting} more`, close, { look: "quiet small", label: `Close this notice: ${waiting} more`, subject })
    : button("×", close, { look: "quiet close", label: "Close this notice", subject });
}

function remedy(parts: Parts, notice: Notice): Content {
  const offered = parts.remedyFor(notice);
  if (!offered) return nothing;
  const take = "act" in offered ? offered.act : (): void => parts.document.apply(edit(offered.edit));
  return button(offered.label, take, { look: "small" });
}

function hintOf(parts: Parts): string {
  const { document, display, features } = parts;
  if (display.state.hold === "grabbed") return "Arrows move the point. Enter releases it, and Escape puts it back.";
  if (display.state.pointSet === "test")
    return "The tools now work on the hollow test points. Press ○ Test again to go back.";
  const ofLens = !features.activity && features.lens.hint?.(parts.contextOf(features.lens));
  return ofLens || (document.locked ? LOCKED_HINT : TOOL_HINTS[display.state.tool]);
}

export function messageStrip(parts: Parts): Content {
  const { display, messages, notices } = parts;
  const [outcome, [notice]] = [display.state.dialog ? null : messages.outcome, notices];
  const box = (text: string, isError: boolean, actions: Content): Content =>
    html`<div class="notice ${isError ? "error" : ""}">
      <p>${isError ? text : glossed(text)}</p>
      ${actions}
    </div>`;
  const news = outcome
    ? box(
        outcome.text,
        outcome.isError,
        closer(() => messages.clear(), outcome.text, notices.length),
      )
    : notice
      ? box(notice.text, false, [
          remedy(parts, notice),
          closer(() => messages.dismiss(notice.id), notice.id, notices.length - 1),
        ])
      : nothing;
  const warning = messages.warning ? box(messages.warning, true, nothing) : nothing;
  // Hints belong to the whole page. A figure in somebody's text has that text, and keeps no room for them.
  const isRoomy = display.shows("examples");
  const hasHint = isRoomy && news === nothing && warning === nothing;
  return html`<div class="messages ${isRoomy ? "roomy" : ""}">
    <div role="status">${warning}${news}</div>
    ${hasHint ? html`<p class="hint">${glossed(hintOf(parts))}</p>` : nothing}
  </div>`;
}
