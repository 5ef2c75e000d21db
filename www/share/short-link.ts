/** A readable fragment for what the site can rebuild by name, such as `example=rings&lens=core-sets`. */

const NUMBERS = ["size", "noise", "seed", "test"];
const WORDS = ["lens", "theme"];
const LISTS = ["layers", "controls"];
const FLAGS = ["locked", "projector"];
/** What a lesson's link leaves on show when the lesson is left. */
const FIRST_EXAMPLE = "four-grades";

export const isShortLink = (fragment: string): boolean => /^(example|lesson)=/.test(fragment);

/** Leaves out the fields that are `undefined` or `false`. */
export function encodeShortLink(fields: Record<string, string | number | boolean | undefined>): string {
  const written = ([name, value]: [string, unknown]): string =>
    value === true ? name : String(new URLSearchParams({ [name]: String(value) }));
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== false);
  return given.map(written).join("&");
}

/** The content of the long link that means the same. The element checks the values. */
export function decodeShortLink(fragment: string): { state: object; lesson?: string } {
  // Mail and chat programs take in the punctuation after a link.
  const fields = new URLSearchParams(fragment.replace(/[.,;:!?)]+$/, ""));
  const read = (names: string[], value: (text: string) => unknown): object =>
    Object.fromEntries([...fields].filter(([name]) => names.includes(name)).map(([name, text]) => [name, value(text)]));
  const state = {
    version: 1,
    example: { id: fields.get("example") ?? FIRST_EXAMPLE, ...read(NUMBERS, Number) },
    ...read(WORDS, String),
    ...read(LISTS, (text) => text.split(/[ ,]/).filter((name) => name && name !== "none")),
    ...read(FLAGS, (text) => text !== "false"),
  };
  return { state, lesson: fields.get("lesson") ?? undefined };
}
