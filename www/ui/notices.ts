/** Each odd state, in a sentence or two, with a way out. */
import type { Lab } from "../element/lab.js";
import { type PackedScene, pointCount } from "../engine/packing.js";
import type { FitReport, Report } from "../engine/report.js";
import type { Store } from "../state/store.js";
import type { Control } from "../state/vocabulary.js";
import { listed, percent, plural, pointNames } from "../state/format.js";

export interface Notice {
  /** Stays the same while the state lasts, so that closing it holds. */
  id: string;
  text: string;
  /** It is offered only if that control is on show. */
  wayOut?: [Control, string, () => unknown];
}

/** Below this agreement with the full fit, the two-stage fit is called a failure. */
const POOR_AGREEMENT = 0.9;
/** The stopping rule's allowance above which a slab is not to be trusted. */
const LOOSE = 0.1;

const changing = (store: Store, changes: Partial<PackedScene>) => () => store.edit({ ...store.scene, ...changes });

const named = ({ scene }: Store, classes: number[]): string =>
  listed(classes.map((index) => `“${scene.classes[index]}”`));

function* withoutFit(store: Store, fit: FitReport): Generator<Notice> {
  if (fit.status === "too-few-classes") {
    const text =
      pointCount(store.scene) === 0
        ? "There are no points yet."
        : "All points are in one class, so there is nothing to separate.";
    yield {
      id: "too-few",
      text: store.state.locked ? text : `${text} Choose a class and click the plot, until two classes have points.`,
      wayOut: ["examples", "Load an example", () => store.openExample({ id: "four-grades" })],
    };
  } else if (fit.status === "inseparable") {
    const lines = store.scene.kernel.type === "linear" ? "parallel lines" : "boundaries of this kernel";
    yield {
      id: "inseparable",
      text: `The hard margin is impossible: no ${lines} separate these classes. The marked ${pointNames(fit.proof)} prove it by themselves.`,
      wayOut: ["C", "Allow slack", changing(store, { C: 10 })],
    };
  } else {
    yield {
      id: "unfinished",
      text: "The fit is unfinished, so none is drawn: it needs more digits, or more margin support vectors, than the solver has. Lower C, gamma or the degree, or standardise the data.",
      wayOut: ["C", "Set C to 1", changing(store, { C: 1 })],
    };
  }
}

function* aboutFit(store: Store, fit: FitReport, { classSizes, coincidences }: Report): Generator<Notice> {
  if (fit.marginWidth === null) {
    yield {
      id: "flat",
      text: "w = 0: no direction orders these classes better than none, so every point has the same score and there is no boundary.",
      ...(store.scene.kernel.type === "linear" && {
        wayOut: ["kernel", "Try RBF", changing(store, { kernel: { type: "rbf", gamma: 0.5 } })],
      }),
    };
  } else if (fit.neverPredicted.length > 0) {
    const verb = fit.neverPredicted.length > 1 ? "are" : "is";
    yield {
      id: fit.crossed ? "crossed" : "coincide",
      text: `Thresholds ${fit.crossed ? "cross" : "coincide"}, so ${named(store, fit.neverPredicted)} ${verb} never predicted.`,
      wayOut: ["formulation", "Use SVORIM", changing(store, { formulation: "svorim" })],
      ...(store.scene.formulation === "svorim" && { wayOut: undefined }),
    };
  }
  if (coincidences.conflict) {
    yield {
      id: "conflict",
      text: `Conflict: ${pointNames(coincidences.conflict)} are in one place but in different classes, so one must be misplaced.`,
    };
  } else if (coincidences.repeats > 0 && !store.scene.axes) {
    // Measured data repeats itself as a matter of course, and the Result card says so for every scene.
    yield {
      id: "repeats",
      text: `${plural(coincidences.repeats, "repeated point")}: copies can share a multiplier in many ways, all with the same fit.`,
    };
  }
  const empty = classSizes.flatMap((size, index) => (size === 0 ? [index] : []));
  if (empty.length > 0) {
    yield {
      id: "empty",
      text: `${named(store, empty)} ${empty.length > 1 ? "have" : "has"} no points, so the fit skips ${empty.length > 1 ? "them" : "it"}.`,
    };
  }
}

function* aboutLenses(store: Store, { twoStage, leaveOneOut, fit }: Report): Generator<Notice> {
  const empty = twoStage?.slabs.find(({ rho }) => rho < 0);
  const defaults: Notice["wayOut"] = ["slab", "Use the defaults", changing(store, { slab: {} })];
  if (empty) {
    const text = `The slab of ${named(store, [empty.class])} is empty (ρ < 0): its slack allowance is wider than the class. Lower the slab's C or Cn.`;
    yield { id: "empty-slab", text, wayOut: defaults };
  } else if (twoStage?.slabs.some(({ looseness }) => looseness > LOOSE)) {
    yield {
      id: "loose",
      text: "ε·m·Cn is above 0.1, so the core sets stop too early for the slabs to be trusted. Lower ε or Cn.",
      wayOut: defaults,
    };
  }
  if (twoStage?.fit.status === "unfinished") {
    yield {
      id: "two-stage-unfinished",
      text: "The two-stage fit is unfinished: a core set grew too large, or ran out of digits. Raise ε, or lower C.",
      wayOut: defaults,
    };
  } else if (twoStage && twoStage.agreement !== null && twoStage.agreement < POOR_AGREEMENT) {
    yield {
      id: "disagree",
      text: `Two stages fail here: they agree with the full fit on only ${percent(twoStage.agreement)} of the points${twoStage.fit.marginWidth === null ? ", and have no boundary (w = 0)" : ""}. Core points are a class's extremes, and where classes overlap, extremes cross.`,
      wayOut: ["results", "Repair", () => store.set({ repair: true })],
    };
  }
  if (leaveOneOut?.status === "unfinished" && fit?.status === "optimal") {
    yield {
      id: "left-out-unfinished",
      text: "Leave-one-out is unfinished: a refit needs more digits than the solver has. Lower C.",
    };
  }
  const [missed] = leaveOneOut?.missedBySpan ?? [];
  if (leaveOneOut && missed !== undefined) {
    const text = `The published span bound misses a real error: ${pointNames(leaveOneOut.missedBySpan)}. Its proof's assumptions do not hold here.`;
    yield { id: "span-miss", text, wayOut: ["inspector", "Inspect", () => store.select(missed)] };
  }
}

export function noticesOf({ store, report }: Lab): Notice[] {
  if (!report) return [];
  const { fit, refusals } = report;
  return [
    ...refusals.map((text) => ({ id: text.slice(0, 30), text: `Too many ${text}` })),
    ...(!fit ? [] : fit.status === "optimal" ? aboutFit(store, fit, report) : withoutFit(store, fit)),
    ...aboutLenses(store, report),
  ];
}
