/** Inside a SCORM 1.2 package: resumes the lesson from the course system, and reports progress and the score to it. */
import { editionOf } from "../lessons/answers.js";
import { dataOf } from "../lessons/player.js";
import type { Attempt } from "../lessons/public.js";
import type { MarginLabElement } from "./public.js";

interface CourseSystem {
  LMSInitialize(nothing: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(nothing: ""): string;
  LMSFinish(nothing: ""): string;
}

/** SCORM 1.2's limit on `cmi.suspend_data`. */
const LONGEST_DATA = 4096;

/** The standard has it in a window around this one, or around the one that opened it. */
function findSystem(start: Window | null): CourseSystem | undefined {
  for (let around = start; around; around = around.parent === around ? null : around.parent) {
    try {
      const { API } = around as { API?: CourseSystem };
      if (API) return API;
    } catch {
      // A window of another origin, which is not the one.
    }
  }
}

/** If it is too long, it does without the student's work. Their answers and score stay. */
function suspendData(attempt: Attempt): string {
  const whole = JSON.stringify(attempt);
  const answers = attempt.answers.map((answer) => answer && { ...answer, work: undefined });
  return whole.length <= LONGEST_DATA ? whole : JSON.stringify({ ...attempt, answers });
}

/** As `HHHH:MM:SS`. */
function timespan(milliseconds: number): string {
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(4, "0");
  return hours + new Date(milliseconds).toISOString().slice(13, 19);
}

export function reportToCourseSystem(lab: MarginLabElement): void {
  const system = findSystem(window) ?? findSystem((top as Window).opener as Window | null);
  if (String(system?.LMSInitialize("")) !== "true" || !system) {
    return lab.warn("No course system answers, so your score is not reported. Save your answers at the end.");
  }
  const edition = editionOf(dataOf(lab.lesson));
  const send = (values: Record<string, string | number>): void => {
    const outcomes = Object.entries(values).map(([name, value]) => system.LMSSetValue(`cmi.${name}`, String(value)));
    const isKept = [...outcomes, system.LMSCommit("")].every((outcome) => String(outcome) === "true");
    if (!isKept) lab.warn("The course system did not take your progress. Save your answers at the end.");
  };
  let sent = system.LMSGetValue("cmi.suspend_data");
  const sendProgress = (): void => {
    const attempt = lab.progress[edition] as Attempt | undefined;
    if (!attempt || sent === (sent = suspendData(attempt))) return;
    send({ suspend_data: sent, "core.lesson_location": `${edition} ${attempt.step}` });
  };

  // The instructor may have replaced the lesson since.
  if (system.LMSGetValue("cmi.core.lesson_location").startsWith(`${edition} `)) {
    lab.whenReady(() => (lab.progress = { [edition]: JSON.parse(sent) as Attempt }));
  }
  const isNew = ["", "not attempted"].includes(system.LMSGetValue("cmi.core.lesson_status"));
  send({ "core.exit": "suspend", ...(isNew && { "core.lesson_status": "incomplete" }) });
  lab.addEventListener("statechange", sendProgress);
  lab.addEventListener("lessonend", ({ detail: { score, of } }) => {
    // The student may have gone on to a lesson of the course.
    if (editionOf(dataOf(lab.lesson)) !== edition) return;
    const scores = {
      "core.score.min": 0,
      "core.score.max": 100,
      "core.score.raw": Math.round((1e4 * score) / of) / 100,
    };
    send({ ...(of > 0 && scores), "core.lesson_status": "completed" });
  });
  const finish = (): void => {
    sendProgress();
    send({ "core.session_time": timespan(performance.now()) });
    system.LMSFinish("");
  };
  addEventListener("pagehide", finish, { once: true });
}
