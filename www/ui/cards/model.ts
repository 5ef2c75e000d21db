import { html, nothing } from "lit";
import type { Formulation, Kernel } from "../../api/types.js";
import type { PackedScene } from "../../engine/packing.js";
import { isFramed, unframed } from "../../state/edits.js";
import type { Store } from "../../state/store.js";
import { FORMULATION_NAMES, KERNEL_NAMES } from "../../state/format.js";
import { type Content, button, card, checkbox, choice, field, logSetting, note, numberBox } from "../widgets.js";

const DEGREES = Array.from({ length: 10 }, (_, index): [number, string] => [index + 1, String(index + 1)]);

const FORMULATION_MEANINGS: Record<Formulation, string> = {
  "fixed-margin": "Each threshold answers to its two neighbouring classes, and may cross another.",
  svorex: "Each threshold answers to its two neighbouring classes, and is kept in order.",
  svorim: "Each threshold answers to all classes, which keeps them in order.",
};

/** The soft C that unticking the hard margin goes back to. */
const softC = new WeakMap<Store, number>();

export function modelCard(store: Store): Content {
  if (!store.shows("kernel", "formulation", "C")) return nothing;
  const { kernel, C, formulation } = store.scene;
  const change = (changes: Partial<PackedScene>, gesture: string | null = null): boolean =>
    store.edit({ ...store.scene, ...changes }, gesture);

  const chooseKernel = (type: Kernel["type"]): boolean => {
    const gamma = kernel.type === "linear" ? 0.5 : kernel.gamma;
    return change({
      kernel: type === "linear" ? { type } : type === "rbf" ? { type, gamma } : { type, gamma, coef0: 1, degree: 2 },
    });
  };
  const kernelFields: Content = [
    choice("Kernel", Object.entries(KERNEL_NAMES) as [Kernel["type"], string][], kernel.type, chooseKernel),
    isFramed(store.scene)
      ? html`<div class="field">
          <span>Standardised</span>
          ${button("Use raw units", () => store.attempt(() => store.open(unframed(store.scene), store.origin)), { look: "small" })}
        </div>`
      : nothing,
    kernel.type === "linear"
      ? nothing
      : logSetting(store, {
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
            numberBox(store, "coef0", kernel.coef0, (coef0) => change({ kernel: { ...kernel, coef0 } })),
          ),
        ]
      : nothing,
  ];
  const formulationFields: Content = [
    choice("Thresholds", Object.entries(FORMULATION_NAMES) as [Formulation, string][], formulation, (chosen) =>
      change({ formulation: chosen }),
    ),
    store.state.explains ? note(FORMULATION_MEANINGS[formulation]) : nothing,
  ];
  const setHard = (isHard: boolean): void => {
    if (C !== "hard") softC.set(store, C);
    change({ C: isHard ? "hard" : (softC.get(store) ?? 10) });
  };
  const cost = logSetting(store, {
    label: "Cost of slack C",
    value: C === "hard" ? "∞" : C,
    decades: [-3, 6],
    set: (value, gesture) => change({ C: value }, gesture),
  });
  return card("Model", store.shows("C") ? checkbox("Hard margin", C === "hard", setHard) : nothing, [
    store.shows("kernel") ? kernelFields : nothing,
    store.shows("formulation") ? formulationFields : nothing,
    store.shows("C") ? cost : nothing,
  ]);
}
