/** The numbers of the two stages, and the slabs' settings. */
import { html, nothing } from "lit";
import type { SlabSettings } from "../../api/types.js";
import { edit } from "../../document/commands.js";
import { setting } from "../../document/edits.js";
import { pointCount } from "../../engine/packing.js";
import type { Answer, FitReport, InSlab, SlabReport } from "../../engine/report.js";
import { count, digitsFor, number, percent, plural, score } from "../../text/format.js";
import { checkbox, choice, logSetting } from "../../ui/fields.js";
import { glyph } from "../../ui/glyphs.js";
import { type Content, type Readout, button, buttons, card, classChip, note, readouts } from "../../ui/widgets.js";
import type { Context } from "../feature.js";
import { ready, valuesOf } from "../parts.js";

export interface CoreSets {
  /** The threshold whose two slabs are in focus. */
  pair: number | null;
  repair: boolean;
}

/** The fit from the core points alone. */
export const stageTwo = ({ report }: Context): Answer<FitReport> | null | undefined =>
  report?.coreSets?.state === "ready" ? report.coreSets.value.fit : report?.coreSets;

export function placesOf({ outside, on, inside }: SlabReport): Content {
  return html`${glyph("core-points")}${outside} outside ${glyph("on")}${on} on ${glyph("inside")}${inside} inside`;
}

export const meanSlackOf = ({ meanSlack, parameters }: SlabReport): Readout => [
  "Mean slack, and Cn",
  `${number(meanSlack)} = ${number(parameters.Cn)}`,
  "The slack of the points outside, averaged over the whole class, always equals Cn.",
];

function slabReadouts({ scene, explains }: Context, slab: SlabReport): Content {
  const width: Readout = [
    html`${classChip(slab.class)} ${scene.classes[slab.class]}`,
    `ρ = ${number(slab.rho)}`,
    "The slab is |f| ≤ ρ around the plane f = 0.",
  ];
  return html`<div class="part">${readouts([width, meanSlackOf(slab)], explains)}${note(placesOf(slab))}</div>`;
}

export function answer(context: Context<CoreSets>): Content {
  const { scene, report, explains, set } = context;
  const { pair, repair } = context.state;
  const result = ready(report?.coreSets);
  const [of, ofFull] = [valuesOf(report?.coreSets), valuesOf(report?.fit)];
  const ofFit = valuesOf(stageTwo(context));
  const present = scene.classes.filter((_, index) => (report?.classSizes[index] ?? 0) > 0);
  const pairs = present.slice(1).map((upper, index): [number, string] => [index, `${present[index]} and ${upper}`]);
  const focused = pairs.length === 1 ? 0 : pair;
  const slabs = focused === null ? [] : (result?.slabs.slice(2 * focused, 2 * focused + 2) ?? []);
  const rows: Readout[] = [
    [
      "Core points",
      of(({ corePoints }) => `${count(corePoints)} of ${count(pointCount(scene))}`),
      "The points that shaped a slab. Stage two sees only these.",
    ],
    [
      "Support vectors",
      [
        ofFit((fit) => count(fit.marginVectors + fit.boundVectors)),
        " (full fit: ",
        ofFull((fit) => count(fit.marginVectors + fit.boundVectors)),
        ")",
      ],
      "Fewer make a quicker classifier.",
    ],
    [
      "Misplaced",
      [ofFit((fit) => count(fit.errors)), " (full fit: ", ofFull((fit) => count(fit.errors)), ")"],
      "Counted over all points.",
    ],
    [
      "Agrees with the full fit",
      of(({ agreement }) => (agreement === null ? "–" : percent(agreement))),
      "The share of points to which both give the same class.",
    ],
  ];
  return [
    readouts(rows, explains),
    checkbox("Repair: add violators and refit", repair, (isOn) => set({ repair: isOn })),
    repair && result
      ? note(`Repaired in ${plural(result.repairs, "round")}, with ${plural(result.used, "point")}.`)
      : nothing,
    pairs.length > 1
      ? choice("Focus on", [[-1, "all pairs"], ...pairs], pair ?? -1, (chosen) =>
          set({ pair: chosen < 0 ? null : chosen }),
        )
      : nothing,
    slabs.map((slab) => slabReadouts(context, slab)),
    result?.slabs.some(({ sampled }) => sampled)
      ? note("A large class's mean comes from a seeded sample of 2,000 points.")
      : nothing,
  ];
}

export function slabCard({ scene, report, state, apply }: Context<CoreSets>): Content {
  const { slab } = scene;
  const inUse = ready(report?.coreSets)?.slabs[2 * (state.pair ?? 0)]?.parameters;
  const slider = (key: keyof SlabSettings, label: string, decades: [number, number]): Content =>
    logSetting({
      label,
      decades,
      value: slab[key] ?? (inUse ? Number(inUse[key].toPrecision(3)) : ""),
      set: (value, gesture) => apply(edit(setting({ slab: { ...slab, [key]: value } }), gesture)),
    });
  const reset = button("Defaults", () => apply(edit(setting({ slab: {} }))), {
    look: "quiet small",
    disabled: Object.keys(slab).length === 0,
  });
  return card("Slabs", buttons(reset), [
    slider("C", "Cost of width C", [-2, 2]),
    slider("Cn", "Mean slack Cn", [-5, 0]),
    slider("epsilon", "Tolerance ε", [-6, -1]),
  ]);
}

export function inspect({ scene, report, explains }: Context): Content {
  const slabs = ready(report?.coreSets)?.point ?? [];
  const digits = digitsFor(explains);
  const row = ({ against, value, rho, slack, place }: InSlab): Readout => [
    `Against ${scene.classes[against]}`,
    `f = ${score(value, digits)}, ρ = ${number(rho, digits)}`,
    place
      ? `A core point, ${place} the slab${slack > 0 ? `, with slack ${number(slack)}` : ""}.`
      : "No core point of this slab.",
  ];
  return slabs.length > 0 ? html`<div class="part">${readouts(slabs.map(row), true)}</div>` : nothing;
}
