/** The instructor's part of the Lessons dialog: a class's answers files in, and one table out. */
import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Desk, Gradebook } from "../../lessons/extras.js";
import { type Grade, type Paper, graded, gradesAsCsv, holdsAnswers, papersIn } from "../../lessons/grading.js";
import { sliceOf } from "../../lessons/rehearsal.js";
import { plural } from "../../text/format.js";
import { inputOf } from "../../ui/fields.js";
import { download } from "../../ui/files.js";
import { type Content, button, buttons, dataTable, note } from "../../ui/widgets.js";

const CAVEAT =
  "Each answer is graded again here, so an edited score gains nothing. But a static page cannot stop cheating: a student can read the lesson's answers, start again, or copy a file.";

export class ClassGradebook implements Gradebook {
  /** Files add up until they are cleared, and one that comes twice counts once. */
  #papers = new Map<string, Paper>();
  /** `null` while they are being worked out. */
  #grades: Grade[] | null = [];

  constructor(private readonly desk: Desk) {}

  async take(files: File[], isMeant = false): Promise<boolean> {
    const papers = (await Promise.all(files.map(papersIn))).flat();
    if (!isMeant && !papers.some(holdsAnswers)) return false;
    void this.#grade(new Map([...this.#papers, ...papers.map((paper) => [JSON.stringify(paper), paper] as const)]));
    this.desk.show();
    return true;
  }

  view(): Content {
    const chosen = (event: Event): void => {
      const files = Array.from(inputOf(event).files ?? []);
      inputOf(event).value = "";
      void this.take(files, true);
    };
    return html`<details class="gradebook" .open=${this.#papers.size > 0}>
      <summary>For instructors: grade a class</summary>
      ${note("Drop the students' answers files on the page, or a zip of them. Add your own copy of the lesson to grade by it.")}
      <label class="field"><span>Answers files</span><input type="file" multiple @change=${chosen} /></label>
      ${this.#grades ? this.#table(this.#grades) : note(`Grading ${plural(this.#papers.size, "file")}…`)}
      ${note(CAVEAT)}
    </details>`;
  }

  #table(grades: Grade[]): Content {
    if (grades.length === 0) return nothing;
    const save = (): void => download(new File([gradesAsCsv(grades)], "margin-lab-grades.csv", { type: "text/csv" }));
    const rows = grades.map(({ file, name, title = "", result, notes }) => [
      name || file,
      title,
      result ? `${result.score} of ${result.of}` : "–",
      notes.join(" "),
    ]);
    return html`<div class="grades" ${ref(reveal)}>
      ${dataTable("Grades", ["Student", "Lesson", "Score", "Note"], rows)}
      ${buttons(
        button("Save the grades as CSV", save, { look: "primary" }),
        button("Clear", () => this.#grade(new Map()), { look: "quiet" }),
      )}
    </div>`;
  }

  async #grade(papers: Map<string, Paper>): Promise<void> {
    [this.#papers, this.#grades] = [papers, null];
    this.desk.refresh();
    const work = graded([...papers.values()], this.desk);
    let state = sliceOf(work);
    for (; !state.done; state = sliceOf(work)) await new Promise((resolve) => setTimeout(resolve));
    if (this.#papers === papers) this.#grades = state.value;
    this.desk.refresh();
  }
}

/** The table comes under the whole course, and the dialog may be only about to open. */
function reveal(table: Element | undefined): void {
  if (table) requestAnimationFrame(() => table.parentElement?.scrollIntoView({ block: "end" }));
}
