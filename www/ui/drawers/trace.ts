import { html } from "lit";
import type { Status } from "../../api/types.js";
import type { Lab } from "../../element/lab.js";
import type { TraceStep, Unknown } from "../../engine/report.js";
import { chart } from "../chart.js";
import { number, thresholdName } from "../../state/format.js";
import { type Content, note } from "../widgets.js";
import { absent, columns, stepOf, stepTicks, transport } from "./parts.js";

const ENDINGS: Partial<Record<Status, string>> = {
  optimal: "No row breaks its condition now, and primal meets dual: this is the optimum.",
  inseparable: "From here the dual rises for ever, which proves the classes inseparable.",
  unfinished: "The solver can go no further with the digits it has.",
};

function nameOf({ point, threshold }: Unknown): string {
  return point === null
    ? `The tie of ${thresholdName(threshold)} to ${thresholdName(threshold + 1)}`
    : `Point ${point + 1} (at ${thresholdName(threshold)})`;
}

const boundOf = ({ after }: Unknown): string => (after === 0 ? "0" : "C");

function story({ entered, left, violation, objective }: TraceStep): string {
  // The dual is of the size of the multipliers' sum.
  const rounding = 1e-11 * Math.abs(objective.dual);
  const leaves = left ? `${nameOf(left)} reaches ${boundOf(left)} and leaves the working set.` : "";
  if (!entered) return `The working set's multipliers move toward their best values. ${leaves}`;
  const isRising = entered.after > entered.before + rounding || entered.before <= rounding;
  const why =
    entered.point === null
      ? "is off"
      : isRising
        ? "falls short of its margin"
        : "still pushes, though it clears its margin";
  const worst = `${nameOf(entered)} is the worst violator: it ${why} by ${number(violation)}.`;
  if (left && Math.abs(entered.after - entered.before) <= rounding) {
    return `${worst} It enters, but cannot move yet: ${nameOf(left)} is in the way at ${boundOf(left)}, and leaves the working set.`;
  }
  const [before, after] = [entered.before, entered.after].map((value) => number(value <= rounding ? 0 : value));
  const crosses = left?.point === entered.point && left.threshold === entered.threshold;
  const change = before === after ? `moves a little from ${before}` : `goes from ${before} to ${after}`;
  return `${worst} It enters, and its multiplier ${change}${crosses ? ", all the way to its other bound." : `. ${leaves}`}`;
}

export function trace(lab: Lab): Content {
  const { store, report } = lab;
  if (!report?.trace) return absent(lab);
  const { steps, status } = report.trace;
  const [index, isHard] = [stepOf(lab, steps.length), store.scene.C === "hard"];
  const { primal, dual } = steps[index].objective;
  const top = 2.5 * steps[steps.length - 1].objective.dual;
  const text = index === 0 ? "A cold start: every multiplier is 0, so w = 0." : story(steps[index]);
  const primalName = isHard ? "½‖w‖²" : "Primal";
  return columns(
    [
      transport(lab, steps.length),
      html`<p aria-live=${store.state.playing ? "off" : "polite"}>${text}</p>`,
      note(index + 1 === steps.length ? (ENDINGS[status] ?? "") : ""),
    ],
    chart({
      label: "Primal and dual values at each step",
      series: [
        {
          name: `${primalName} ${number(primal, 4)}`,
          values: steps.map(({ objective }) => objective.primal),
          look: "danger dashed",
        },
        { name: `Dual ${number(dual, 4)}`, values: steps.map(({ objective }) => objective.dual), look: "accent" },
      ],
      ticks: stepTicks(steps.length),
      scale: [
        [0, "0"],
        [top, number(top, 2)],
      ],
      cursor: index,
      choose: (step) => store.set({ step, playing: false }),
    }),
  );
}
