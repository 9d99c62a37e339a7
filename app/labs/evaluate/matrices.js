/** The confusion matrix of one class against the rest, and that of all the classes. */

import { html, nothing } from "lit";
import { whole } from "../../widgets/format.js";
import { selectField } from "../kit/fields.js";
import { shareText, thresholdText } from "./shown.js";

/**
 * @import { Panel } from "../kit/lab.js"
 * @import { Shown } from "./shown.js"
 */

const USUAL_THRESHOLD = 50;

/**
 * Return a cell, shaded by its share of its row.
 * @param {number} size
 * @param {number} rowSize
 * @param {boolean} isRight
 */
const cell = (size, rowSize, isRight, name = "") =>
  html`<td class=${isRight ? "right" : "wrong"} .style=${`--share: ${size / (rowSize || 1)}`}>
    <strong>${whole(size)}</strong> ${name ? html`<small>${name}</small>` : nothing}</td>`;

/**
 * Return a heading that is cut short if it would crowd out the counts.
 * @param {string} name
 */
const className = (name) => html`<span class="class-name" title=${name}>${name}</span>`;

/**
 * @param {Shown} shown
 * @returns {Panel}
 */
export function matrixPanel(shown) {
  const { at, test, quoted, matrix } = shown;
  const { outcomes } = test;
  const [caught, missed, falseAlarms, cleared] = [
    outcomes.caught,
    outcomes.missed,
    outcomes.falseAlarms,
    outcomes.cleared,
  ].map((each) => each[at]);
  const [positives, negatives] = [caught + missed, falseAlarms + cleared];
  const accuracy = html`<dt>Accuracy</dt><dd>${shareText(test.accuracy, at, 1)}</dd>`;
  return {
    id: "matrix",
    title: matrix ? `${quoted.positive} against the rest` : "Confusion matrix",
    tab: "Matrix",
    body: html`<div class="judged"><table class="matrix">
        <thead><tr><th scope="col">Really</th><th scope="col">Not flagged</th><th scope="col">Flagged</th></tr></thead>
        <tbody>
          <tr><th scope="row">${className(quoted.positive)}</th>${cell(missed, positives, false, "missed")}${cell(caught, positives, true, "caught")}</tr>
          <tr><th scope="row">${className(quoted.negative)}</th>${cell(cleared, negatives, true, "cleared")}${cell(falseAlarms, negatives, false, falseAlarms === 1 ? "false alarm" : "false alarms")}</tr>
        </tbody></table>
      <dl><dt>Recall</dt><dd>${shareText(test.recall, at)}</dd>
        <dt>Precision</dt><dd>${shareText(test.precision, at)}</dd>${matrix ? nothing : accuracy}</dl>
      <p class="note provenance">${provenance(shown, "Test rows at 50%; 95% intervals in brackets.")}</p></div>`,
  };
}

/**
 * Return which rows these are, and whether they had a say in the threshold.
 * @param {Shown} shown
 * @param {string} usual what to say if nobody chose it
 */
function provenance({ view: { settings }, at, costs, heldOutName }, usual) {
  const threshold = thresholdText(at);
  if (settings.choose === "cost") {
    return costs.cheapest === null
      ? `Test rows at ${threshold}; no cheapest is known yet.`
      : `Test rows at ${threshold}, chosen ${heldOutName.toLowerCase()}.`;
  }
  return settings.threshold === USUAL_THRESHOLD
    ? usual
    : `If you chose ${threshold} on these rows, they flatter it.`;
}

/**
 * Return a panel of the threshold with the matrix's provenance, to show when that is out of sight.
 * @param {Shown} shown
 * @param {Panel} panel
 * @returns {Panel}
 */
export const withProvenance = (shown, panel) => ({
  ...panel,
  body: html`<p class="note caveat">${provenance(shown, "Test rows, at the usual threshold of 50%.")}</p>`,
});

/**
 * Return the picker of the class to find.
 * @param {Shown} shown
 */
export function classPicker({ view, positive }) {
  const names = view.result.scene.response.classes ?? [];
  return selectField("Find", "positive", names, names[positive], (name) =>
    view.set({ positive: names.indexOf(name) + 1 }),
  );
}

/**
 * @param {Shown} shown
 * @param {Int32Array[]} matrix
 * @returns {Panel}
 */
export function classesPanel({ view, at, test, positive }, matrix) {
  const names = view.result.scene.response.classes ?? [];
  const row = (/** @type {Int32Array} */ sizes, /** @type {number} */ i) => {
    const total = sizes.reduce((sum, size) => sum + size);
    return html`<tr><th scope="row"><button aria-pressed=${i === positive} @click=${() => view.set({ positive: i + 1 })}>${className(names[i])}</button></th>
      ${Array.from(sizes, (size, j) => cell(size, total, i === j))}</tr>`;
  };
  return {
    id: "classes",
    title: "Each row’s likeliest class",
    tab: "Classes",
    body: html`<div class="judged"><table class="matrix whole">
      <thead><tr><th scope="col">Really</th>${names.map((name) => html`<th scope="col">${className(name)}</th>`)}</tr></thead>
      <tbody>${matrix.map(row)}</tbody></table>
      <p class="note">Test rows: ${shareText(test.accuracy, at, 1)} right.</p></div>`,
  };
}
