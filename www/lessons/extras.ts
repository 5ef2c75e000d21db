/** What only the full script brings to lessons. Its entry fills this in, and the embed does without. */
import type { Content } from "../ui/widgets.js";
import type { Lesson } from "./format.js";

export interface Gradebook {
  /** Grades the files if they hold answers, and says whether they do. */
  take(files: File[]): Promise<boolean>;
  /** Its part of the Lessons dialog. */
  view(): Content;
}

/** What a gradebook needs of the page. */
export interface Desk {
  /** A lesson of the instructor's own that was opened here. */
  ownLesson(): unknown;
  /** Throws if the lesson is invalid. */
  read(source: unknown): Lesson;
  /** Brings the gradebook into view. */
  show(): void;
  refresh(): void;
}

export const extras: {
  /** `null` if it is not valid TeX. */
  typeset?: (tex: string) => Element | null;
  /** A package for a course system, around a page that holds the lesson. */
  scormPackage?: (lesson: Lesson, page: string) => File;
  gradebook?: (desk: Desk) => Gradebook;
} = {};
