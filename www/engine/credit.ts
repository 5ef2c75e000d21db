/** Whose data a scene holds. It is told from the points, so it lasts through edits, files and snippets. */
import { exampleScene, listExamples } from "./examples.js";
import { type PackedScene, unpackPoints } from "./packing.js";

/** Edits add points at the end, so the first ones tell. */
const POINTS_COMPARED = 20;

let sources: { credit: string; positions: Set<string> }[] | undefined;

const positionsOf = (points: Float64Array): string[] => unpackPoints(points).map(([x, y]) => `${x} ${y}`);

export function creditOf({ points }: PackedScene): string | undefined {
  sources ??= listExamples().flatMap(({ id, credit }) =>
    credit ? [{ credit, positions: new Set(positionsOf(exampleScene(id).points)) }] : [],
  );
  const first = positionsOf(points.subarray(0, 3 * POINTS_COMPARED));
  return sources.find(({ positions }) => 2 * first.filter((one) => positions.has(one)).length > first.length)?.credit;
}
