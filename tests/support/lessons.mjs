// The lessons that tests play, and how a student gets through them.
import { readFileSync, readdirSync } from "node:fs";

const read = (url) => JSON.parse(readFileSync(url, "utf8"));
const library = new URL("../../www/lessons/library/", import.meta.url);

export const BUILT_IN = readdirSync(library).map((name) => read(new URL(name, library)));
export const FORMAT_ONE = read(new URL("../fixtures/lesson-v1.json", import.meta.url));
/** Two built-in lessons as format 1 had them, which authors may have copied. */
export const RELEASED = ["spans", "core-sets"].map((id) =>
  read(new URL(`../fixtures/${id}-lesson-v1.json`, import.meta.url)),
);
/** A step of each kind: text, a fixed choice, a number that is 1/3, and an action. */
export const HOMEWORK = read(new URL("../fixtures/homework.json", import.meta.url));

/** Gives some answer to the step on show, right or wrong. */
export function answer(lab, step) {
  if (step.number) return lab.type("Your answer", "1");
  return step.choices ? lab.find(".choices button").click() : lab.press("Show me");
}

/** Takes the homework to its result. */
export async function doHomework(lab, { choice = "The length of w", number = "1/3", C = "0.2" } = {}) {
  await lab.press("Next");
  await lab.press(choice);
  await lab.press("Next");
  await lab.type("Your answer", number);
  await lab.press("Next");
  await (C ? lab.type("Cost of slack C", C) : lab.press("Show me"));
  await lab.press("Finish");
}
