/** What a student answered, how far they have come in each lesson, and the score that it makes. */
import { fingerprintOf } from "../text/fingerprint.js";
import { type Reader, finite, flag, listOf, orNull, record, refuse, text, versionOne, whole } from "../text/reading.js";
import { type Lesson, MOST_STEPS, type Step } from "./format.js";
import type { Answer, Attempt, LessonResult, Progress } from "./public.js";

const anObject: Reader<object> = (value, field) =>
  typeof value === "object" && value && !Array.isArray(value) ? value : refuse(field, "an object");

const readAnswers = listOf(
  orNull(record<Answer>({ given: finite, work: anObject, shown: flag, expected: finite, right: flag }, ["right"])),
  0,
  MOST_STEPS,
);

const readAttempt = record<Attempt>({ step: whole, finished: flag, answers: readAnswers }, ["step", "answers"]);

export const readProgress = (value: unknown): Progress =>
  Object.fromEntries(
    Object.entries(anObject(value, "progress")).map(([key, one]) => [key, readAttempt(one, `progress["${key}"]`)]),
  );

/** Names a lesson's data. Any change to it makes another edition, to which the old answers do not belong. */
export const editionOf = (data: unknown): string => fingerprintOf(JSON.stringify(data));

export const isQuestion = ({ choices, number }: Partial<Step>): boolean => !!(choices ?? number);

export const isScored = (step: Partial<Step>): boolean => isQuestion(step) || !!step.until;

function entryOf(step: Step, index: number, answer: Answer | null | undefined): LessonResult["answers"][number] {
  const named = (value: number | undefined): string | number | null =>
    value === undefined ? null : step.choices ? (step.choices[value]?.text ?? null) : value;
  const action = answer?.shown ? "shown" : answer?.right ? "done" : null;
  return {
    step: index,
    answer: isQuestion(step) ? named(answer?.given) : action,
    expected: isQuestion(step) ? named(answer?.expected) : "done",
    right: answer?.right ?? false,
  };
}

export function resultOf({ steps }: Pick<Lesson, "steps">, given: Attempt["answers"]): LessonResult {
  const answers = steps.flatMap((step, index) => (isScored(step) ? [entryOf(step, index, given[index])] : []));
  return { score: answers.filter(({ right }) => right).length, of: answers.length, answers };
}

/** What a student hands in. */
export interface AnswersFile {
  version: 1;
  name: string;
  edition: string;
  answers: Attempt["answers"];
  /** A built-in lesson's id, or the lesson's data. */
  lesson: unknown;
}

export const readAnswersFile = (value: unknown): AnswersFile =>
  record<AnswersFile>({ version: versionOne, name: text, edition: text, answers: readAnswers, lesson: (one) => one }, [
    "version",
    "name",
    "edition",
    "answers",
    "lesson",
  ])(value, "file");
