/** Edits, each from one scene to a new one. Scenes are never changed in place, so history can keep them. */
import type { Point } from "../api/types.js";
import { type PackedScene, pointCount } from "../engine/packing.js";

export const MAX_CLASSES = 12;

export function withPoints(scene: PackedScene, added: Point[]): PackedScene {
  const points = new Float64Array(scene.points.length + 3 * added.length);
  points.set(scene.points);
  points.set(added.flat(), scene.points.length);
  return { ...scene, points };
}

function withPart(scene: PackedScene, offset: number, values: number[]): PackedScene {
  const points = scene.points.slice();
  points.set(values, offset);
  return { ...scene, points };
}

export const moved = (scene: PackedScene, index: number, position: [number, number]): PackedScene =>
  withPart(scene, 3 * index, position);

export const relabelled = (scene: PackedScene, index: number, classIndex: number): PackedScene =>
  withPart(scene, 3 * index + 2, [classIndex]);

export function keeping(scene: PackedScene, isKept: (index: number) => boolean): PackedScene {
  const points = new Float64Array(scene.points.length);
  let length = 0;
  for (let index = 0; index < pointCount(scene); index++) {
    if (isKept(index)) for (let part = 0; part < 3; part++) points[length++] = scene.points[3 * index + part];
  }
  return length === points.length ? scene : { ...scene, points: points.subarray(0, length) };
}

/** Whether the kernel sees other coordinates than the axes show. */
export const isFramed = ({ frame: { origin, unit } }: PackedScene): boolean =>
  origin.some((value) => value !== 0) || unit.some((value) => value !== 1);

export const unframed = (scene: PackedScene): PackedScene => ({ ...scene, frame: { origin: [0, 0], unit: [1, 1] } });

export function withNewClass(scene: PackedScene): PackedScene {
  let number = scene.classes.length + 1;
  while (scene.classes.includes(`class ${number}`)) number++;
  return { ...scene, classes: [...scene.classes, `class ${number}`] };
}

export function renamed(scene: PackedScene, classIndex: number, name: string): PackedScene {
  return { ...scene, classes: scene.classes.map((old, index) => (index === classIndex ? name : old)) };
}

/** The classes listed in `order`, in that order. The others go, with their points. */
export function withClassOrder(scene: PackedScene, order: number[]): PackedScene {
  const { points } = keeping(scene, (index) => order.includes(scene.points[3 * index + 2]));
  return {
    ...scene,
    classes: order.map((classIndex) => scene.classes[classIndex]),
    points: points.map((value, at) => (at % 3 === 2 ? order.indexOf(value) : value)),
  };
}

/** A list with the entry at `index` and the next one exchanged. */
export function swapped<T>(list: readonly T[], index: number): T[] {
  return [...list.slice(0, index), list[index + 1], list[index], ...list.slice(index + 2)];
}
