/** Small readers for untrusted JSON. Each gives the typed value, or throws an `Error` that names the field. */

import { messageOf } from "./problems.js";

export type Reader<T> = (value: unknown, field: string) => T;

export function refuse(field: string, expected: string): never {
  throw new Error(`${field} must be ${expected}`);
}

export const flag: Reader<boolean> = (value, field) =>
  typeof value === "boolean" ? value : refuse(field, "true or false");

export const finite: Reader<number> = (value, field) =>
  typeof value === "number" && Math.abs(value) <= 1e100 ? value : refuse(field, "a finite number");

export const positive: Reader<number> = (value, field) =>
  finite(value, field) >= 1e-100 ? (value as number) : refuse(field, "a positive number");

export const whole: Reader<number> = (value, field) =>
  typeof value === "number" && value === value >>> 0 ? value : refuse(field, "a whole number, zero or more");

export const text: Reader<string> = (value, field) =>
  typeof value === "string" && value.length <= 4000 ? value : refuse(field, "text of at most 4,000 characters");

export function oneOf<const T extends string>(names: readonly T[]): Reader<T> {
  const quoted = (value: unknown): string => (typeof value === "string" ? `, not "${value.slice(0, 40)}"` : "");
  return (value, field) =>
    names.find((name) => name === value) ?? refuse(field, `one of ${names.join(", ")}${quoted(value)}`);
}

export function listOf<T>(read: Reader<T>, least: number, most: number): Reader<T[]> {
  return (value, field) =>
    Array.isArray(value) && value.length >= least && value.length <= most
      ? Array.from(value, (entry, index) => read(entry, `${field}[${index}]`))
      : refuse(field, `a list of ${least === most ? least : `${least} to ${most}`} entries`);
}

export const pairOf = (read: Reader<number>) => listOf(read, 2, 2) as Reader<[number, number]>;

export const orNull =
  <T>(read: Reader<T>): Reader<T | null> =>
  (value, field) =>
    value === null ? null : read(value, field);

/** Puts the field's path before the message of a reader that does not know it. */
export function within<T>(field: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(`${field}: ${messageOf(error)}`, { cause: error });
  }
}

export type Readers<T> = { [Key in keyof T]-?: Reader<Exclude<T[Key], undefined>> };

/** An object with only these fields. Those that are not `required` may be left out. */
export function record<T extends object>(readers: Readers<T>, required: (keyof T)[] = []): Reader<T> {
  const keys = Object.keys(readers) as (keyof T & string)[];
  return (value, field) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) refuse(field, "an object");
    const given = value as Record<string, unknown>;
    const present = keys.filter((key) => given[key] !== undefined || required.includes(key));
    const entries = present.map((key) => [key, readers[key](given[key], `${field}.${key}`)]);
    // After the known fields, so that a later version is reported as that, and not by one of its new fields.
    for (const key of Object.keys(given)) oneOf(keys)(key, `A field of ${field}`);
    return Object.fromEntries(entries) as T;
  };
}

export const versionOne: Reader<1> = (value, field) => {
  if (typeof value === "number" && value > 1) {
    throw new Error(`${field} is ${value}, and this release reads version 1. Open it in a later Margin Lab`);
  }
  return value === 1 ? 1 : refuse(field, "1");
};

export function parseJson(source: string, what: string): unknown {
  return within(`${what} is not valid JSON`, () => JSON.parse(source) as unknown);
}
