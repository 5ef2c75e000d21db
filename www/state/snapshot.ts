/** Everything on show, as plain JSON: the content of a link, an autosave and an offline file. */
import type { Scene } from "../api/types.js";
import { exampleScene } from "../engine/examples.js";
import { type PackedScene, packScene, pointCount, unpackScene } from "../engine/packing.js";
import type { Guess } from "../engine/report.js";
import {
  type Reader,
  finite,
  flag,
  listOf,
  oneOf,
  orNull,
  pairOf,
  record,
  refuse,
  text,
  versionOne,
  whole,
  within,
} from "./reading.js";
import { type Display, type Origin, type Store, defaultDisplay } from "./store.js";
import { ACTIVITIES, CONTROLS, LAYERS, LENSES, LENS_LAYERS, THEMES, type View } from "./vocabulary.js";

/** Above this many points, an untouched example is stored as its recipe. */
const LISTED_POINTS = 2000;

interface Stored<SceneForm> extends Partial<Display> {
  version: 1;
  scene: SceneForm;
  /** The example that the points come from. If the scene lists none, they are drawn from it again. */
  example?: Origin;
  pinned?: SceneForm;
}

export type Snapshot = Stored<Scene>;

const length: Reader<number> = (value, field) =>
  finite(value, field) >= 1e-100 ? (value as number) : refuse(field, "a positive number");

export const readView = record<View>({ centre: pairOf(finite), extent: pairOf(length) }, ["centre", "extent"]);
export const readScene: Reader<PackedScene> = (value, field) => within(field, () => packScene(value));
export const readOrigin = record<Origin>({ id: text, size: whole, noise: finite, seed: whole }, ["id"]);

const readGuess = record<Guess>(
  { pivot: pairOf(finite), angle: finite, width: length, offsets: listOf(finite, 1, 11) },
  ["pivot", "angle", "width", "offsets"],
);

export const DISPLAY_READERS: { [Key in keyof Display]: Reader<Display[Key]> } = {
  lens: oneOf(LENSES),
  layers: listOf(oneOf(LAYERS), 0, 64),
  controls: listOf(oneOf(CONTROLS), 0, 64),
  view: readView,
  theme: oneOf(THEMES),
  projector: flag,
  locked: flag,
  selected: orNull(whole),
  pair: orNull(whole),
  repair: flag,
  activity: orNull(oneOf(ACTIVITIES)),
  step: whole,
  slab: whole,
  swept: oneOf(["C", "gamma"]),
  guess: orNull(readGuess),
  reveal: flag,
};

const readStored = record<Stored<PackedScene>>(
  { version: versionOne, scene: readScene, example: readOrigin, pinned: readScene, ...DISPLAY_READERS },
  ["version", "scene"],
);

export function displayOf({ state }: Store): Display {
  const keys = Object.keys(DISPLAY_READERS) as (keyof Display)[];
  return Object.fromEntries(keys.map((key) => [key, state[key]])) as unknown as Display;
}

export function snapshotOf(
  { scene, origin, pinned }: Pick<Store, "scene" | "origin" | "pinned">,
  display: Display,
): Snapshot {
  const isListed = !origin || pointCount(scene) <= LISTED_POINTS;
  return {
    version: 1,
    scene: unpackScene(isListed ? scene : { ...scene, points: new Float64Array() }),
    ...(origin && { example: origin }),
    ...(pinned && { pinned: unpackScene(pinned) }),
    ...structuredClone(display),
  };
}

/** Shows a snapshot. If any of it is invalid it throws, and nothing changes. */
export function restore(store: Store, snapshot: unknown): void {
  const { version: _, scene: stored, example, pinned, ...display } = readStored(snapshot, "state");
  const { id, ...recipe } = example ?? {};
  const scene = example && pointCount(stored) === 0 ? { ...stored, points: exampleScene(id, recipe).points } : stored;
  store.open(scene, example, false);
  store.pin(pinned ?? null);
  store.set({ ...defaultDisplay(scene), layers: LENS_LAYERS[display.lens ?? "margins"], ...display });
}
