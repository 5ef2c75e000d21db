import type { Lab } from "../../element/lab.js";
import type { Contender } from "../../engine/report.js";
import { count, number, percent } from "../../state/format.js";
import { type Content, dataTable, note } from "../widgets.js";
import { absent } from "./parts.js";

const NAMES: Record<Contender["method"], string> = {
  full: "Full fit",
  "two-stage": "Two stages",
  random: "Random subset",
  repaired: "Two stages, repaired",
};

export function comparison(lab: Lab): Content {
  const contenders = lab.report?.comparison;
  if (!contenders?.length) return absent(lab);
  const isTested = contenders[0].testError !== null;
  const row = ({ method, used, supportVectors, error, testError, milliseconds }: Contender): Content[] => [
    NAMES[method],
    count(used),
    count(supportVectors),
    percent(error),
    ...(testError === null ? [] : [percent(testError)]),
    milliseconds < 1 ? "under 1 ms" : `${number(milliseconds, 2)} ms`,
  ];
  return [
    dataTable(
      "Methods",
      ["", "Points used", "Support vectors", "Error", ...(isTested ? ["Test error"] : []), "Time"],
      contenders.map(row),
    ),
    note(
      isTested
        ? "Test error is on 5,000 fresh points from this example."
        : "An untouched seeded example also gets an error on fresh test points.",
    ),
  ];
}
