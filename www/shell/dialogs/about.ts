/** What the page is, and where its methods and data come from. */
import { html } from "lit";
import { listExamples } from "../../engine/examples.js";
import { LENSES } from "../../features/list.js";
import { GLOSSARY } from "../../ui/glossary.js";
import { type Content, note } from "../../ui/widgets.js";

const PAPERS = [
  ["Ordered thresholds", "Chu and Keerthi", "Support vector ordinal regression", "10.1162/neco.2007.19.3.792"],
  [
    "Leave one out",
    "Yang, Tian and Deng",
    "Leave-one-out bounds for support vector ordinal regression machine",
    "10.1007/s00521-008-0217-z",
  ],
  ["Core sets", "", "A two stages sparse SVM training", "10.1007/s13042-013-0181-5"],
];

const paper = ([subject, authors, title, doi]: string[]): Content =>
  html`<li>
    ${subject}: ${authors && `${authors}, `}<a href="https://doi.org/${doi}" target="_blank" rel="noopener">${title}</a>
  </li>`;

const pairs = (rows: string[][]): Content =>
  html`<dl class="pairs">
    ${rows.map(
      ([name, text]) =>
        html`<dt>${name}</dt>
          <dd>${text}</dd>`,
    )}
  </dl>`;

export function aboutDialog(): Content {
  return html`<p>
      A <b>support vector machine</b> learns to tell classes apart by drawing the boundary with the widest margin
      between them. Here the classes have an order, like grades, so the boundaries are parallel. Add or drag points, and
      the exact solution follows.
    </p>
    ${pairs(LENSES.map(({ title, question }) => [title, question]))}
    <details>
      <summary>Glossary</summary>
      ${pairs(Object.entries(GLOSSARY).sort())}
    </details>
    <h3>Sources</h3>
    <ul class="sources">
      ${PAPERS.map(paper)} ${listExamples().map(({ credit }) => credit && html`<li>${credit}</li>`)}
    </ul>
    ${note(
      "Parts of the last two papers are rebuilt from their proofs. The reach, repair and the sparse fit are Margin Lab's own.",
    )}
    ${note("All of it runs on your device, with no server, account or tracking. Free under the MIT licence.")}`;
}
