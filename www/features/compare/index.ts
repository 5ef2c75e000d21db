/** Compare: the two-stage fit beside the other ways of using few points. */
import type { Origin } from "../../document/origin.js";
import { exampleOf } from "../../engine/examples.js";
import type { Contender, Draw } from "../../engine/report.js";
import { count, number, percent } from "../../text/format.js";
import { type Content, dataTable, note } from "../../ui/widgets.js";
import type { Activity, Context } from "../feature.js";
import { absent, answerTo, ready } from "../parts.js";

const NAMES: Record<Contender["method"], string> = {
  full: "Full fit",
  "two-stage": "Two stages",
  random: "Random subset",
  repaired: "Two stages, repaired",
};

const TEST_POINTS = 5000;

/** Other points from the same generator, if the points are a seeded example's. */
function freshDraw(origin: Origin | null): Draw | null {
  const recipe = exampleOf(origin)?.recipe;
  if (!origin || !recipe) return null;
  const { id, noise, seed } = { ...recipe, ...origin };
  return { id, recipe: { size: TEST_POINTS, noise, seed: ~seed >>> 0 } };
}

function view(context: Context): Content {
  const answer = answerTo("compare", context);
  if (answer?.state !== "ready") return absent(answer, "Compare");
  const { contenders, testPoints } = answer.value;
  const isTested = testPoints > 0;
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
        ? `Test error is on ${count(testPoints)} points that no method saw.`
        : "An untouched seeded example also gets an error on fresh test points.",
    ),
  ];
}

export const compare: Activity = {
  name: "compare",
  title: "Compare",
  lenses: ["core-sets"],
  needs: "core-sets",
  initial: {},
  request: ({ origin }) => ({ activity: { name: "compare", fresh: freshDraw(origin) } }),
  shares: ["twoStageTestError", "randomTestError"],
  facts({ report }) {
    const testError = (method: Contender["method"]): number | null | undefined =>
      ready(answerTo("compare", { report }))?.contenders.find((one) => one.method === method)?.testError;
    return { twoStageTestError: testError("two-stage"), randomTestError: testError("random") };
  },
  view,
};
