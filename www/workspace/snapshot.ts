/** Everything on show, as plain JSON: the content of a link, an autosave and an offline file. */
import type { Scene } from "../api/types.js";
import { defaultAppearance } from "../display/display.js";
import type { Author } from "../document/commands.js";
import type { Content } from "../document/document.js";
import { type Origin, type Sourced, drawnFrom } from "../document/origin.js";
import { type PackedScene, packScene, pointCount, unpackScene } from "../engine/packing.js";
import { type Reader, finite, record, refuse, text, versionOne, whole, within } from "../text/reading.js";
import {
  ARRANGEMENT_READERS,
  type Arrangement,
  type WrittenArrangement,
  arrangementFrom,
  written,
} from "./arrangement.js";
import type { Workspace } from "./workspace.js";

/** Above this many points, an untouched example is stored as its recipe. */
const LISTED_POINTS = 2000;

interface Stored<SceneForm> extends Partial<WrittenArrangement> {
  version: 1;
  scene: SceneForm;
  /** The example that the points come from. If the scene lists none, they are drawn from it again. Without a scene, it opens as it is. */
  example?: Origin;
  pinned?: SceneForm;
  /** The same for the pinned scene, if it lists no points. */
  pinnedExample?: Origin;
}

export type Snapshot = Stored<Scene>;

type Shown = Pick<Workspace, "document" | "display" | "features">;

export const readScene: Reader<PackedScene> = (value, field) => within(field, () => packScene(value));
export const readOrigin = record<Origin>({ id: text, size: whole, noise: finite, seed: whole, test: whole }, ["id"]);

const readStored = record<Partial<Stored<PackedScene>>>(
  {
    version: versionOne,
    scene: readScene,
    example: readOrigin,
    pinned: readScene,
    pinnedExample: readOrigin,
    ...ARRANGEMENT_READERS,
  },
  ["version"],
);

const isListed = ({ scene, origin }: Sourced): boolean => !origin || pointCount(scene) <= LISTED_POINTS;

const storedScene = (sourced: Sourced): Scene =>
  unpackScene(isListed(sourced) ? sourced.scene : { ...sourced.scene, points: new Float64Array() });

function sourced(scene: PackedScene, origin: Origin | null = null): Sourced {
  const isRecipe = origin && pointCount(scene) === 0;
  return { scene: isRecipe ? { ...scene, points: drawnFrom(origin).scene.points } : scene, origin };
}

export function arrangementOf({ document, display, features }: Shown): Arrangement {
  const [{ layers, controls, view, theme, projector }, selected] = [display.state, display.selectedIn("training")];
  return { ...features.stored, layers, controls, view, theme, projector, locked: document.locked, selected };
}

/** Changes just what is given. */
export function arrange({ document, display, features }: Shown, arrangement: Partial<Arrangement>): void {
  const { lens, activity, fields, locked, ...appearance } = arrangement;
  features.give({ lens, activity, fields });
  display.give(appearance);
  if (locked !== undefined) document.apply({ type: "lock", locked }, "host");
}

/** Whatever is not given goes back to its default. */
export function arrangeAfresh(shown: Shown, arrangement: Partial<Arrangement>): void {
  shown.features.reset();
  const defaults = defaultAppearance(shown.document.scene, shown.features.lens.preset);
  arrange(shown, { ...defaults, locked: false, ...arrangement });
}

export function snapshotOf({ pin, ...own }: Content, arrangement: Arrangement): Snapshot {
  return {
    version: 1,
    scene: storedScene(own),
    ...(own.origin && { example: own.origin }),
    ...(pin && { pinned: storedScene(pin) }),
    ...(pin?.origin && !isListed(pin) && { pinnedExample: pin.origin }),
    ...written(arrangement),
  };
}

/** Throws if any of a snapshot is invalid. */
export function readSnapshot(snapshot: unknown): { content: Content; arrangement: Partial<Arrangement> } {
  const { scene, example, pinned, pinnedExample, ...rest } = readStored(snapshot, "state");
  const own = scene ? sourced(scene, example) : example ? drawnFrom(example) : refuse("state.scene", "a scene");
  const content = { ...own, pin: pinned ? sourced(pinned, pinnedExample) : null };
  const arrangement = arrangementFrom(rest);
  const { lens, fields } = arrangement;
  // A short link has no scene, and opens its lens as choosing it does.
  if (!scene && lens) arrangement.fields = { [lens.name]: lens.opened ?? {}, ...fields };
  return { content, arrangement };
}

export function restore(shown: Shown, { content, arrangement }: ReturnType<typeof readSnapshot>, by: Author): void {
  shown.document.apply({ type: "open", ...content }, by);
  arrangeAfresh(shown, arrangement);
}
