import { html, nothing } from "lit";
import type { SlabSettings } from "../../api/types.js";
import type { Lab } from "../../element/lab.js";
import { pointCount } from "../../engine/packing.js";
import type { SlabReport } from "../../engine/report.js";
import type { Store } from "../../state/store.js";
import { count, number, percent, plural } from "../../state/format.js";
import { glyph } from "../glyphs.js";
import {
  type Content,
  type Readout,
  button,
  buttons,
  card,
  checkbox,
  choice,
  classChip,
  logSetting,
  note,
  readouts,
} from "../widgets.js";
import { statusOf, valuesOf } from "./result.js";

export function placesOf({ outside, on, inside }: SlabReport): Content {
  return html`${glyph("core-points")}${outside} outside ${glyph("on")}${on} on ${glyph("inside")}${inside} inside`;
}

export const meanSlackOf = ({ meanSlack, parameters }: SlabReport): Readout => [
  "Mean slack, and Cn",
  `${number(meanSlack)} = ${number(parameters.Cn)}`,
  "The slack of the points outside, averaged over the whole class, always equals Cn.",
];

function slabReadouts({ scene, state }: Store, slab: SlabReport): Content {
  const width: Readout = [
    html`${classChip(slab.class)} ${scene.classes[slab.class]}`,
    `ρ = ${number(slab.rho)}`,
    "The slab is |f| ≤ ρ around the plane f = 0.",
  ];
  return html`<div class="part">${readouts([width, meanSlackOf(slab)], state.explains)}${note(placesOf(slab))}</div>`;
}

export function coreSetsCard(lab: Lab): Content {
  const { store, report } = lab;
  const { pair, repair, explains } = store.state;
  const result = report?.twoStage?.fit.status === "optimal" ? report.twoStage : null;
  const full = report?.fit?.status === "optimal" ? report.fit : null;
  const [of, ofFull] = [valuesOf(lab, result), valuesOf(lab, full)];
  const present = store.scene.classes.filter((_, index) => (report?.classSizes[index] ?? 0) > 0);
  const pairs = present.slice(1).map((upper, index): [number, string] => [index, `${present[index]} and ${upper}`]);
  const focused = pairs.length === 1 ? 0 : pair;
  const slabs = focused === null ? [] : (report?.twoStage?.slabs.slice(2 * focused, 2 * focused + 2) ?? []);
  const rows: Readout[] = [
    [
      "Core points",
      of(({ corePoints }) => `${count(corePoints)} of ${count(pointCount(store.scene))}`),
      "The points that shaped a slab. Stage two sees only these.",
    ],
    [
      "Support vectors",
      [
        of(({ fit }) => count(fit.marginVectors + fit.boundVectors)),
        " (full fit: ",
        ofFull((fit) => count(fit.marginVectors + fit.boundVectors)),
        ")",
      ],
      "Fewer make a quicker classifier.",
    ],
    [
      "Misplaced",
      [of(({ fit }) => count(fit.errors)), " (full fit: ", ofFull((fit) => count(fit.errors)), ")"],
      "Counted over all points.",
    ],
    [
      "Agrees with the full fit",
      of(({ agreement }) => (agreement === null ? "–" : percent(agreement))),
      "The share of points to which both give the same class.",
    ],
  ];
  return card("Two stages", statusOf(lab, report?.twoStage?.fit.status), [
    readouts(rows, explains),
    checkbox("Repair: add violators and refit", repair, (isOn) => store.set({ repair: isOn })),
    repair && result
      ? note(`Repaired in ${plural(result.repairs, "round")}, with ${plural(result.used, "point")}.`)
      : nothing,
    pairs.length > 1
      ? choice("Focus on", [[-1, "all pairs"], ...pairs], pair ?? -1, (chosen) =>
          store.set({ pair: chosen < 0 ? null : chosen }),
        )
      : nothing,
    slabs.map((slab) => slabReadouts(store, slab)),
    result?.slabs.some(({ sampled }) => sampled)
      ? note("A large class's mean comes from a seeded sample of 2,000 points.")
      : nothing,
  ]);
}

export function slabCard({ store, report }: Lab): Content {
  const { slab } = store.scene;
  const inUse = report?.twoStage?.slabs[2 * (store.state.pair ?? 0)]?.parameters;
  const setting = (key: keyof SlabSettings, label: string, decades: [number, number]): Content =>
    logSetting(store, {
      label,
      decades,
      value: slab[key] ?? (inUse ? Number(inUse[key].toPrecision(3)) : ""),
      set: (value, gesture) => store.edit({ ...store.scene, slab: { ...store.scene.slab, [key]: value } }, gesture),
    });
  const reset = button("Defaults", () => store.edit({ ...store.scene, slab: {} }), {
    look: "quiet small",
    disabled: Object.keys(slab).length === 0,
  });
  return card("Slabs", buttons(reset), [
    setting("C", "Cost of width C", [-2, 2]),
    setting("Cn", "Mean slack Cn", [-5, 0]),
    setting("epsilon", "Tolerance ε", [-6, -1]),
  ]);
}
