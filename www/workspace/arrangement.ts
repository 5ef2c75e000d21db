/** Everything on show but the document, and its form in format 1, which links, autosaves and lessons use. */
import { CONTROLS, ONLY, controlsMeant, controlsWritten } from "../display/controls.js";
import { type Appearance, THEMES } from "../display/display.js";
import type { View } from "../display/view.js";
import type { Feature } from "../features/feature.js";
import { ACTIVITIES, FEATURES, LAYERS, LENSES } from "../features/list.js";
import { orInFullScript } from "../text/full-only.js";
import {
  type Reader,
  type Readers,
  finite,
  flag,
  listOf,
  oneOf,
  orNull,
  pairOf,
  positive,
  record,
  whole,
} from "../text/reading.js";
import type { FeatureFields, OpenFeatures } from "./features.js";

export interface Arrangement extends Appearance, OpenFeatures {
  locked: boolean;
}

/** Format 1 writes these fields of these features beside the others. Any newer field goes under `features`. */
const FLAT_FIELDS = {
  pair: ["core-sets"],
  repair: ["core-sets"],
  step: ["trace", "growth"],
  slab: ["growth"],
  swept: ["sweep"],
  guess: ["guess"],
  reveal: ["guess"],
};
type FlatField = keyof typeof FLAT_FIELDS;

export interface WrittenArrangement extends Omit<Appearance, "controls">, Record<FlatField, unknown> {
  lens: string;
  activity: string | null;
  controls: string[];
  locked: boolean;
  features?: FeatureFields;
}

const FLAT_NAMES = Object.keys(FLAT_FIELDS) as FlatField[];

const namesOf = (features: readonly Feature[]): string[] => features.map(({ name }) => name);

const named = <T extends Feature>(features: readonly T[], name: string | null | undefined): T | undefined =>
  features.find((feature) => feature.name === name);

const fieldOf = (holder: object | undefined, field: string): unknown => holder && Reflect.get(holder, field);

export const readView = record<View>({ centre: pairOf(finite), extent: pairOf(positive) }, ["centre", "extent"]);

const flatReader = (field: FlatField): Reader<unknown> =>
  fieldOf(named(FEATURES, FLAT_FIELDS[field][0])?.stored, field) as Reader<unknown>;

export const ARRANGEMENT_READERS: Readers<WrittenArrangement> = {
  lens: oneOf(namesOf(LENSES)),
  layers: listOf(oneOf(LAYERS), 0, 64),
  controls: listOf(oneOf([...CONTROLS, ONLY]), 0, 64),
  view: readView,
  theme: oneOf(THEMES),
  projector: flag,
  locked: flag,
  selected: orNull(whole),
  activity: orNull(orInFullScript(oneOf(namesOf(ACTIVITIES)))),
  ...(Object.fromEntries(FLAT_NAMES.map((field) => [field, flatReader(field)])) as Record<FlatField, Reader<unknown>>),
  features: record<FeatureFields>(Object.fromEntries(FEATURES.map((one) => [one.name, record(one.stored ?? {})]))),
};

/** What is left out stays so, except that a lens brings its own layers. */
export function arrangementFrom(written: Partial<WrittenArrangement>): Partial<Arrangement> {
  const { lens: lensName, activity, controls, features, layers, view, theme, projector, locked, selected } = written;
  const lens = named(LENSES, lensName);
  const fields: FeatureFields = { ...features };
  for (const field of FLAT_NAMES.filter((name) => written[name] !== undefined)) {
    const owners = FLAT_FIELDS[field];
    for (const owner of activity && owners.includes(activity) ? [activity] : owners) {
      fields[owner] = { ...fields[owner], [field]: written[field] };
    }
  }
  const arrangement: Partial<Arrangement> = {
    lens,
    activity: activity === undefined ? undefined : (named(ACTIVITIES, activity) ?? null),
    fields,
    layers: layers ?? lens?.preset,
    controls: controls && controlsMeant(controls),
    ...{ view, theme, projector, locked, selected },
  };
  return Object.fromEntries(Object.entries(arrangement).filter(([, value]) => value !== undefined));
}

/** The fields that format 1 has no flat name for, where they differ from the feature's first state. */
function newerFields({ name, initial }: Feature, fields: FeatureFields): [string, unknown][] {
  const isFlat = (field: string): boolean =>
    FLAT_NAMES.some((flat) => flat === field && FLAT_FIELDS[flat].includes(name));
  return Object.entries(fields[name] ?? {}).filter(
    ([field, value]) => !isFlat(field) && JSON.stringify(value) !== JSON.stringify(fieldOf(initial, field)),
  );
}

export function written({ lens, activity, fields, controls, ...rest }: Arrangement): WrittenArrangement {
  const flat = FLAT_NAMES.map((field) => {
    const owners = FLAT_FIELDS[field];
    return [field, fieldOf(fields[owners.find((owner) => owner === activity?.name) ?? owners[0]], field)];
  });
  const newer = FEATURES.map((feature) => [feature.name, newerFields(feature, fields)] as const)
    .filter(([, entries]) => entries.length > 0)
    .map(([name, entries]) => [name, Object.fromEntries(entries)] as const);
  return structuredClone({
    lens: lens.name,
    activity: activity?.name ?? null,
    controls: controlsWritten(controls),
    ...rest,
    ...(Object.fromEntries(flat) as Record<FlatField, unknown>),
    ...(newer.length > 0 && { features: Object.fromEntries(newer) }),
  });
}
