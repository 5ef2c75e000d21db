/** The lesson format, version 1, and its one reader. docs/lessons.md is its manual. */
import type { Point } from "../api/types.js";
import type { Settings } from "../document/edits.js";
import { type Origin, drawnFrom } from "../document/origin.js";
import { type PackedScene, pointCount } from "../engine/packing.js";
import {
  type Reader,
  finite,
  flag,
  listOf,
  oneOf,
  record,
  refuse,
  text,
  versionOne,
  whole,
  within,
} from "../text/reading.js";
import { ARRANGEMENT_READERS, type WrittenArrangement } from "../workspace/arrangement.js";
import { readOrigin, readScene } from "../workspace/snapshot.js";
import { COMPARISONS, type Condition } from "./conditions.js";
import { placeholdersOf } from "./prose.js";

/** Something done to the scene or its display. The parts apply in the order listed here. */
export interface Change extends Partial<WrittenArrangement> {
  scene?: PackedScene;
  example?: Origin;
  settings?: Settings;
  /** Each is `[index, x, y]`. */
  move?: Point[];
  remove?: number[];
  action?: string;
}

/** It is right by conditions that hold after `then`, or because the author says so. */
interface Choice {
  text: string;
  when?: Condition[];
  right?: boolean;
}

/** The right number is a fact after `then`, or a value. */
interface Quantity {
  fact?: string;
  value?: number;
  tolerance?: number;
}

export interface Step {
  text: string;
  setup: Change;
  /** A question, whose answer is the first choice that is right. */
  choices?: Choice[];
  /** A question whose answer is typed. */
  number?: Quantity;
  /** What happens once a question is answered. */
  then?: Change;
  /** An action: it is done when these hold. */
  until?: Condition[];
  /** What "Show me" does. */
  solution?: Change;
  explanation?: string;
  /** What the explanation rests on. It is shown only if these hold. */
  claims?: Condition[];
}

export interface Lesson {
  version: 1;
  id?: string;
  title: string;
  summary?: string;
  steps: Step[];
}

export const MOST_STEPS = 50;
/** Of the points that one change moves, or removes. */
export const MOST_LISTED = 1000;

const unchecked = <T>(value: unknown): T => value as T;

export const changeReader = (actions: string[]): Reader<Change> =>
  record<Change>({
    scene: readScene,
    example: (value, field) => readOrigin(typeof value === "string" ? { id: value } : value, field),
    // These are checked below, as part of the scene that they make.
    settings: record<Settings>({
      C: unchecked,
      kernel: unchecked,
      formulation: unchecked,
      slab: unchecked,
      classWeights: unchecked,
    }),
    move: listOf(listOf(finite, 3, 3) as Reader<Point>, 0, MOST_LISTED),
    remove: listOf(whole, 0, MOST_LISTED),
    action: oneOf(actions),
    ...ARRANGEMENT_READERS,
  });

export const startingScene = ({ scene, example }: Change): PackedScene | undefined =>
  scene ?? (example && drawnFrom(example).scene);

function checkChanges(step: Step, field: string): void {
  let scene: PackedScene | undefined;
  for (const key of ["setup", "then", "solution"] as const) {
    const change = step[key];
    if (!change) continue;
    scene =
      within(`${field}.${key}`, () => startingScene(change)) ??
      scene ??
      refuse(`${field}.setup`, "given a scene or an example");
    readScene({ ...scene, ...change.settings, points: [], test: undefined }, `${field}.${key}.settings`);
    const count = pointCount(scene);
    const points = [
      ...(change.move ?? []).map(([index]) => index),
      ...(change.remove ?? []),
      change.selected ?? [],
    ].flat();
    if (points.some((point) => point !== point >>> 0 || point >= count))
      refuse(`${field}.${key}`, `about points 0 to ${count - 1} only`);
  }
}

/** `facts` and `actions` are the names that a lesson may use. */
export function readLesson(value: unknown, facts: string[], actions: string[]): Lesson {
  const [fact, readChange] = [oneOf(facts), changeReader(actions)];
  const condition: Reader<Condition> = (entry, field) => {
    const [name, comparison, target] = listOf(unchecked<unknown>, 3, 3)(entry, field);
    const readers: Partial<Record<string, Reader<Condition[2]>>> = {
      number: finite,
      boolean: flag,
      object: record<{ fact: string }>({ fact }, ["fact"]),
    };
    return [
      fact(name, `${field}[0]`),
      oneOf(COMPARISONS)(comparison, `${field}[1]`),
      (readers[typeof target] ?? text)(target, `${field}[2]`),
    ];
  };
  const conditions = listOf(condition, 1, 20);
  const prose: Reader<string> = (entry, field) => {
    for (const name of placeholdersOf(text(entry, field))) fact(name, `A {placeholder} in ${field}`);
    return entry as string;
  };
  const choices: Reader<Choice[]> = (entry, field) => {
    const read = listOf(record<Choice>({ text, when: conditions, right: flag }, ["text"]), 2, 6)(entry, field);
    const isPrediction = read.every(({ when, right }) => when && right === undefined);
    const isFixed = read.every(({ when }) => !when) && read.filter(({ right }) => right).length === 1;
    return isPrediction || isFixed
      ? read
      : refuse(field, `choices that each have "when", or of which one has "right": true`);
  };
  const number: Reader<Quantity> = (entry, field) => {
    const read = record<Quantity>({ fact, value: finite, tolerance: finite })(entry, field);
    if ((read.tolerance ?? 0) < 0) refuse(`${field}.tolerance`, "zero or more");
    return "fact" in read !== "value" in read ? read : refuse(field, "given either a fact or a value");
  };
  const fields = record<Step>(
    {
      text: prose,
      setup: readChange,
      choices,
      number,
      then: readChange,
      until: conditions,
      solution: readChange,
      explanation: prose,
      claims: conditions,
    },
    ["text"],
  );
  let start: Change = {};
  const step: Reader<Step> = (entry, field) => {
    const read = fields(entry, field);
    const kinds = [read.choices, read.number, read.until].filter(Boolean).length;
    if (kinds > 1 || (read.then && !read.choices && !read.number) || (read.solution && !read.until)) {
      refuse(field, "either a question (choices or number, then) or an action (until, solution)");
    }
    // A step that names no scene starts from the one that was last named.
    const { scene, example } = (read.setup as Change | undefined) ?? {};
    if (scene) start = { scene };
    else if (example) start = { example };
    read.setup = { ...start, ...read.setup };
    checkChanges(read, field);
    return read;
  };
  return record<Lesson>(
    { version: versionOne, id: text, title: text, summary: text, steps: listOf(step, 1, MOST_STEPS) },
    ["version", "title", "steps"],
  )(value, "lesson");
}
