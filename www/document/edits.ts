/** Edits, each from one scene to a new one. Scenes are never changed in place, so history can keep them. */
import type { Point } from "../api/types.js";
import { type PackedScene, pointCount } from "../engine/packing.js";
import type { PointSet } from "../engine/report.js";

export const MAX_CLASSES = 12;

/** It gives the same scene if it has nothing to change. */
export type Edit = (scene: PackedScene) => PackedScene;

export type Settings = Partial<Pick<PackedScene, "C" | "kernel" | "formulation" | "slab" | "classWeights">>;

export const haveSamePoints = (one: PackedScene, other: PackedScene): boolean =>
  one.points === other.points && one.test === other.test && String(one.classes) === String(other.classes);

export const setting =
  (settings: Settings): Edit =>
  (scene) => {
    const keys = Object.keys(settings) as (keyof Settings)[];
    const isSame = keys.every((key) => JSON.stringify(settings[key]) === JSON.stringify(scene[key]));
    return isSame ? scene : { ...scene, ...settings };
  };

export const adding =
  (added: Point[]): Edit =>
  (scene) => {
    if (added.length === 0) return scene;
    const points = new Float64Array(scene.points.length + 3 * added.length);
    points.set(scene.points);
    points.set(added.flat(), scene.points.length);
    return { ...scene, points };
  };

const writing =
  (offset: number, values: number[]): Edit =>
  (scene) => {
    if (values.every((value, part) => value === scene.points[offset + part])) return scene;
    const points = scene.points.slice();
    points.set(values, offset);
    return { ...scene, points };
  };

export const moving = (index: number, position: [number, number]): Edit => writing(3 * index, position);

export const movingAlong = (index: number, axis: 0 | 1, value: number): Edit => writing(3 * index + axis, [value]);

export const relabelling = (index: number, classIndex: number): Edit => writing(3 * index + 2, [classIndex]);

function filtered(all: Float64Array, isKept: (index: number) => boolean): Float64Array {
  const kept = new Float64Array(all.length);
  let length = 0;
  for (let index = 0; 3 * index < all.length; index++) {
    if (isKept(index)) for (let part = 0; part < 3; part++) kept[length++] = all[3 * index + part];
  }
  return length === all.length ? all : kept.subarray(0, length);
}

export const keeping =
  (isKept: (index: number) => boolean): Edit =>
  (scene) => {
    const points = filtered(scene.points, isKept);
    return points === scene.points ? scene : { ...scene, points };
  };

/** The scene with one of its two lists as its `points`, for what works on points of either kind. */
export const listing = (scene: PackedScene, set: PointSet): PackedScene =>
  set === "training" ? scene : { ...scene, points: scene.test ?? new Float64Array() };

/** An edit of points, made to one of the two lists. */
export const within =
  (set: PointSet, change: Edit): Edit =>
  (scene) => {
    if (set === "training") return change(scene);
    const before = listing(scene, set);
    const { points } = change(before);
    return points === before.points ? scene : { ...scene, test: points };
  };

/** Without its points, test points too. */
export const emptied: Edit = (scene) => {
  const { test, ...rest } = scene;
  return pointCount(scene) === 0 && !test ? scene : { ...rest, points: new Float64Array() };
};

/** Whether the kernel sees other coordinates than the axes show. */
export const isFramed = ({ frame: { origin, unit } }: PackedScene): boolean =>
  origin.some((value) => value !== 0) || unit.some((value) => value !== 1);

export const unframed: Edit = (scene) => ({ ...scene, frame: { origin: [0, 0], unit: [1, 1] } });

export const withNewClass: Edit = (scene) => {
  const { classes, classWeights } = scene;
  let number = classes.length + 1;
  while (classes.includes(`class ${number}`)) number++;
  return {
    ...scene,
    classes: [...classes, `class ${number}`],
    ...(classWeights && { classWeights: [...classWeights, 1] }),
  };
};

/** A new name must tell its class from the others. Stored scenes are not held to that. */
export const renaming =
  (classIndex: number, typed: string): Edit =>
  (scene) => {
    const name = typed.normalize().trim();
    if (name === scene.classes[classIndex]) return scene;
    if (name === "") throw new Error("A class needs a name.");
    if (scene.classes.some((other, index) => index !== classIndex && other.normalize().trim() === name)) {
      throw new Error(`Another class is called “${name}” already.`);
    }
    return { ...scene, classes: scene.classes.map((old, index) => (index === classIndex ? name : old)) };
  };

/** The classes listed in `order`, in that order. The others go, with their points. */
export const ordering =
  (order: number[]): Edit =>
  (scene) => {
    const { classes, classWeights, points, test } = scene;
    const renumbered = (all: Float64Array): Float64Array =>
      filtered(all, (index) => order.includes(all[3 * index + 2])).map((value, at) =>
        at % 3 === 2 ? order.indexOf(value) : value,
      );
    return {
      ...scene,
      classes: order.map((classIndex) => classes[classIndex]),
      points: renumbered(points),
      ...(test && { test: renumbered(test) }),
      ...(classWeights && { classWeights: order.map((classIndex) => classWeights[classIndex]) }),
    };
  };

/** A list with the entry at `index` and the next one exchanged. */
export function swapped<T>(list: readonly T[], index: number): T[] {
  return [...list.slice(0, index), list[index + 1], list[index], ...list.slice(index + 2)];
}
