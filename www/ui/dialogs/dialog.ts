/** The one modal dialog. */
import { html, nothing } from "lit";
import type { Lab } from "../../element/lab.js";
import { type Content, button } from "../widgets.js";
import { classesDialog } from "./classes.js";
import { dataDialog } from "./data.js";
import { displayDialog } from "./display.js";
import { lessonsDialog } from "./lessons.js";
import { shareDialog } from "./share.js";

const DIALOGS = {
  lessons: ["Lessons", lessonsDialog],
  data: ["Data", dataDialog],
  share: ["Share", shareDialog],
  classes: ["Classes", classesDialog],
  display: ["Display and shortcuts", displayDialog],
} as const;

/** Opens or closes the native dialog to match the state. Closing it natively gives focus back to its opener. */
export function syncDialog({ host, store }: Lab): void {
  const element = host.root().querySelector("dialog");
  if (store.state.dialog === null) element?.close();
  else if (element?.isConnected && !element.open) element.showModal();
}

export function dialog(lab: Lab): Content {
  const { store, importer } = lab;
  const { dialog: name, message } = store.state;
  const close = (): void => {
    importer.close();
    if (store.state.dialog) store.set({ dialog: null, message: null });
  };
  const content = ([title, body]: (typeof DIALOGS)[keyof typeof DIALOGS]): Content =>
    html`<div class="heading">
        <h2 id="title">${title}</h2>
        ${button("×", close, { look: "quiet close", label: "Close" })}
      </div>
      <div role="status">
        ${message ? html`<div class="notice ${message.isError ? "error" : ""}"><p>${message.text}</p></div>` : nothing}
      </div>
      ${body(lab)}`;
  // The close event comes a little late, when the dialog may be open again.
  const closed = (event: Event): unknown => (event.target as HTMLDialogElement).open || name === null || close();
  return html`<dialog class=${name ?? ""} aria-labelledby="title" @close=${closed}>
    ${name ? content(DIALOGS[name]) : nothing}
  </dialog>`;
}
