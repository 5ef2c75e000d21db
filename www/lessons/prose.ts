/** A lesson's text: plain words with placeholders, and TeX between `\(` and `\)`. */
import type { Facts } from "../features/feature.js";
import { FEATURES } from "../features/list.js";
import { count, number, percent } from "../text/format.js";

/** `{marginWidth}` is a fact now, and `{before.marginWidth}` when the step began. */
const PLACEHOLDER = /\{(before\.)?(\w+)\}/g;
/** In TeX, braces that follow a command, an argument, `^` or `_` are TeX's own. */
const TEX_PLACEHOLDER = /(?<!\\[a-zA-Z]*|[}\]^_])\{(before\.)?(\w+)\}/g;

/** Words at the even places, and TeX at the odd ones. */
export const partsOf = (text: string): string[] => text.split(/\\\((.+?)\\\)/s);

/** The placeholders outside TeX, which must all name facts. */
export const placeholdersOf = (text: string): string[] =>
  partsOf(text).flatMap((part, index) =>
    index % 2 ? [] : Array.from(part.matchAll(PLACEHOLDER), ([, , name]) => name),
  );

export const isShare = (fact = ""): boolean => FEATURES.some(({ shares }) => shares?.includes(fact));

export const printed = (value: number, fact?: string): string =>
  isShare(fact) ? percent(value) : Number.isInteger(value) ? count(value) : number(value);

/** A fact that is not there is "…". */
export function filledIn(text: string, now: Facts | null = null, before: Facts | null = null): string {
  const valueOf = (isBefore: string | undefined, fact: string): string => {
    const value = (isBefore ? before : now)?.[fact] ?? "…";
    return typeof value === "number" ? printed(value, fact) : String(value);
  };
  const inWords = (_: string, isBefore: string, fact: string): string => valueOf(isBefore, fact);
  const inTex = (braces: string, isBefore: string, fact: string): string =>
    now && Object.hasOwn(now, fact) ? `{\\text{${valueOf(isBefore, fact).replace("%", "\\%")}}}` : braces;
  return partsOf(text)
    .map((part, index) =>
      index % 2 ? `\\(${part.replace(TEX_PLACEHOLDER, inTex)}\\)` : part.replace(PLACEHOLDER, inWords),
    )
    .join("");
}
