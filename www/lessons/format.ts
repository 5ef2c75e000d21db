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

export interface Step {
  text: string;
  setup: Change;
  /** A prediction: the right choice is the first whose conditions hold after `then`. */
  choices?: { text: string; when: Condition[] }[];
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

/** `{marginWidth}` is a fact now, and `{before.marginWidth}` when the step began. */
export const PLACEHOLDER = /\{(before\.)?(\w+)\}/g;

const unchecked = <T>(value: unknown): T => value as T;

const changeReader = (actions: string[]): Reader<Change> =>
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
    move: listOf(listOf(finite, 3, 3) as Reader<Point>, 0, 1000),
    remove: listOf(whole, 0, 1000),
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
    for (const [, , name] of text(entry, field).matchAll(PLACEHOLDER)) fact(name, `A {placeholder} in ${field}`);
    return entry as string;
  };
  const choices = listOf(
    record<{ text: string; when: Condition[] }>({ text, when: conditions }, ["text", "when"]),
    2,
    6,
  );
  const fields = record<Step>(
    {
      text: prose,
      setup: readChange,
      choices,
      then: readChange,
      until: conditions,
      solution: readChange,
      explanation: prose,
      claims: conditions,
    },
    ["text", "setup"],
  );
  let start: Change = {};
  const step: Reader<Step> = (entry, field) => {
    const read = fields(entry, field);
    if (read.choices ? (read.until ?? read.solution) : (read.then ?? (read.solution && !read.until))) {
      refuse(field, "either a prediction (choices, then) or an action (until, solution)");
    }
    // A step that names no scene starts from the one that was last named.
    const { scene, example } = read.setup;
    if (scene) start = { scene };
    else if (example) start = { example };
    read.setup = { ...start, ...read.setup };
    checkChanges(read, field);
    return read;
  };
  return record<Lesson>({ version: versionOne, id: text, title: text, summary: text, steps: listOf(step, 1, 50) }, [
    "version",
    "title",
    "steps",
  ])(value, "lesson");
}
