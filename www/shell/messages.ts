/** The strip beside the plot for warnings, notices and hints. One at a time is on show, so it keeps its height. */
import { html, nothing } from "lit";
import { edit } from "../document/commands.js";
import type { Notice } from "../features/feature.js";
import { type Content, button } from "../ui/widgets.js";
import type { Workspace } from "../workspace/workspace.js";

type Parts = Pick<Workspace, "document" | "display" | "messages" | "features" | "notices" | "remedyFor" | "contextOf">;

/** Closing one shows the next, so the button says how many are waiting. */
function closer(close: () => void, subject: string, waiting: number): Content {
  return waiting > 0
    ? button(`${waiting} more ›`, close, { look: "quiet small", label: "Close this notice, and see the next", subject })
    : button("×", close, { look: "quiet close", label: "Close this notice", subject });
}

function remedy(parts: Parts, notice: Notice): Content {
  const offered = parts.remedyFor(notice);
  if (!offered) return nothing;
  const take = "act" in offered ? offered.act : (): void => parts.document.apply(edit(offered.edit));
  return button(offered.label, take, { look: "small" });
}

function hint(parts: Parts): Content {
  const { display, features } = parts;
  const text =
    display.state.hold === "grabbed"
      ? "Arrows move the point. Enter releases it, and Escape puts it back."
      : !features.activity && display.shows("examples") && features.lens.hint?.(parts.contextOf(features.lens));
  return text ? html`<p class="hint">${text}</p>` : nothing;
}

export function messageStrip(parts: Parts): Content {
  const { display, messages, notices } = parts;
  const [outcome, [notice]] = [display.state.dialog ? null : messages.outcome, notices];
  const box = (text: string, isError: boolean, actions: Content): Content =>
    html`<div class="notice ${isError ? "error" : ""}">
      <p>${text}</p>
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
  return html`<div class="messages">
    <div role="status">${warning}${news}</div>
    ${news === nothing && warning === nothing ? hint(parts) : nothing}
  </div>`;
}
