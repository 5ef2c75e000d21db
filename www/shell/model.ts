/** The card that sets the kernel, the formulation and C. */
import { html, nothing } from "lit";
import type { Formulation, Kernel } from "../api/types.js";
import { edit } from "../document/commands.js";
import type { Document } from "../document/document.js";
import { type Settings, isFramed, setting, unframed } from "../document/edits.js";
import { FORMULATION_NAMES, KERNEL_NAMES } from "../text/format.js";
import { checkbox, choice, field, logSetting, numberBox } from "../ui/fields.js";
import { type Content, button, card, note } from "../ui/widgets.js";
import type { Workspace } from "../workspace/workspace.js";
import { weightFields } from "./weights.js";

const DEGREES = Array.from({ length: 10 }, (_, index): [number, string] => [index + 1, String(index + 1)]);

const FORMULATION_MEANINGS: Record<Formulation, string> = {
  "fixed-margin": "Each threshold answers to its two neighbouring classes, and may cross another.",
  svorex: "Each threshold answers to its two neighbouring classes, and is kept in order.",
  svorim: "Each threshold answers to all classes, which keeps them in order.",
};

/** The soft C that unticking the hard margin goes back to. */
const softC = new WeakMap<Document, number>();

export function modelCard({ document, display, runner }: Pick<Workspace, "document" | "display" | "runner">): Content {
  if (!display.shows("kernel", "formulation", "C", "weights")) return nothing;
  const { kernel, C, formulation } = document.scene;
  const change = (changes: Settings, gesture?: string): void => document.apply(edit(setting(changes), gesture));
  const useRawUnits = (): void =>
    document.apply({ type: "redraw", scene: unframed(document.scene), origin: document.origin });

  const chooseKernel = (type: Kernel["type"]): void => {
    const gamma = kernel.type === "linear" ? 0.5 : kernel.gamma;
    change({
      kernel: type === "linear" ? { type } : type === "rbf" ? { type, gamma } : { type, gamma, coef0: 1, degree: 2 },
    });
  };
  const kernelFields: Content = [
    choice("Kernel", Object.entries(KERNEL_NAMES) as [Kernel["type"], string][], kernel.type, chooseKernel),
    isFramed(document.scene)
      ? html`<div class="field">
          <span>Standardised</span>
          ${button("Use raw units", useRawUnits, { look: "small" })}
        </div>`
      : nothing,
    kernel.type === "linear"
      ? nothing
      : logSetting({
          label: "Gamma",
          value: kernel.gamma,
          decades: [-2, 2],
          set: (gamma, gesture) => change({ kernel: { ...kernel, gamma } }, gesture),
        }),
    kernel.type === "polynomial"
      ? [
          choice("Degree", DEGREES, kernel.degree, (degree) => change({ kernel: { ...kernel, degree } })),
          field(
            "coef0",
            numberBox("coef0", kernel.coef0, (coef0) => change({ kernel: { ...kernel, coef0 } })),
          ),
        ]
      : nothing,
  ];
  const formulationFields: Content = [
    choice("Thresholds", Object.entries(FORMULATION_NAMES) as [Formulation, string][], formulation, (chosen) =>
      change({ formulation: chosen }),
    ),
    display.state.explains ? note(FORMULATION_MEANINGS[formulation]) : nothing,
  ];
  const setHard = (isHard: boolean): void => {
    if (C !== "hard") softC.set(document, C);
    change({ C: isHard ? "hard" : (softC.get(document) ?? 10) });
  };
  const cost = logSetting({
    label: "Cost of slack C",
    value: C === "hard" ? "∞" : C,
    decades: [-3, 6],
    set: (value, gesture) => change({ C: value }, gesture),
  });
  return card(
    "Model",
    display.shows("C") ? checkbox("Hard margin", C === "hard", setHard) : nothing,
    [
      display.shows("C") ? cost : nothing,
      display.shows("weights")
        ? weightFields(document, runner.report?.classSizes ?? [], display.state.explains)
        : nothing,
      display.shows("kernel") ? kernelFields : nothing,
      display.shows("formulation") ? formulationFields : nothing,
    ],
    "model",
  );
}
