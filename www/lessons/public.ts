/** The types of a lesson's progress and result. docs/lessons.md is their manual. */

/** A student's first answer to one step. */
export interface Answer {
  /** The index of the choice, or the number. */
  given?: number;
  /** What they had changed by then, written as a lesson's change. */
  work?: object;
  /** Whether they pressed Show me. */
  shown?: boolean;
  /** The right choice or number, if there was one. */
  expected?: number;
  right: boolean;
}

export interface Attempt {
  /** Counted from 0. One past the last step is the result. */
  step: number;
  finished?: boolean;
  /** By step. */
  answers: (Answer | null)[];
}

/** The attempt at each lesson, under a fingerprint of the lesson's data. */
export type Progress = Record<string, Attempt>;

export interface LessonResult {
  score: number;
  of: number;
  /** One for each question and action. */
  answers: {
    /** Counted from 0. */
    step: number;
    /** A choice's text, a number, or for an action `"done"` or `"shown"`. `null` if the step was skipped. */
    answer: string | number | null;
    expected: string | number | null;
    right: boolean;
  }[];
}
