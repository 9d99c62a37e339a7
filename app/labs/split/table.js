/** The table of candidate cuts: those around the present one in a panel, and all in a dialog. */

import { html, nothing } from "lit";
import { count } from "../../widgets/format.js";
import { clamp } from "../../widgets/geometry.js";
import { shownIn } from "./shown.js";

/**
 * @import { Cuts, View } from "#generated/labs/split.js"
 * @import { Shown } from "./shown.js"
 */

const IN_PANEL = 9;
/** A longer name of a predictor would push the scores out of the panel. */
const MAX_NAME_LENGTH = 5;
const HEAD = ["Cut", "Left", "Right", "Score"];

/**
 * Return every cut's numbers.
 * @param {View} view
 * @param {Shown} shown
 */
export function cutRows({ result: { cuts } }, { question }) {
  if (!cuts) return { head: HEAD, rows: [] };
  const { left, right, score } = cuts;
  const rows = Array.from(score, (sum, i) => [question(i), left.score[i], right.score[i], sum]);
  return { head: HEAD, rows };
}

/**
 * @param {View} view
 * @param {Shown} shown
 * @returns {import("../kit/lab.js").Panel}
 */
export function tablePanel(view, shown) {
  const { cuts, offered } = view.result;
  const panel = { id: "table", title: "Candidate cuts", tab: "Table" };
  if (!cuts) {
    const need = offered.length ? "a point on each side of it" : "a numeric predictor";
    return { ...panel, body: html`<p class="note">A cut needs ${need}.</p>` };
  }
  const n = cuts.score.length;
  const middle = shown.index ?? cuts.best;
  const first = clamp(middle - (IN_PANEL >> 1), 0, Math.max(n - IN_PANEL, 0));
  const showAll = () => view.openDialog(panel.title, () => table(view, cuts, 0, n));
  // Above the plots, this notice would move them as it came and went during a drag.
  const emptySide = html`<p class="notice" role="status">Your cut leaves one side empty, so it splits
    nothing. The nearest real cut is shown.</p>`;
  return {
    ...panel,
    note:
      n > IN_PANEL
        ? html`<button @click=${showAll}>Show all ${count(n, "cut")}</button>`
        : "Score: left leaf + right leaf",
    body: html`${view.facts.is_outside ? emptySide : nothing}
      ${table(view, cuts, first, Math.min(n, IN_PANEL), shown.moveTo)}`,
  };
}

/**
 * @param {View} view
 * @param {Cuts} cuts
 * @param {number} first
 * @param {number} length
 * @param {(i: number) => void} [onPick]
 */
function table(view, cuts, first, length, onPick) {
  const { index, question, place, terms } = shownIn(view);
  const isBrief = view.result.scene.x.name.length <= MAX_NAME_LENGTH;
  const rank = (/** @type {number} */ i) => {
    if (!cuts.helps || (i !== cuts.best && i !== cuts.second)) return nothing;
    const [tone, word] =
      i === cuts.best ? ["good", "best"] : ["muted", cuts.lead === "tie" ? "tied" : "2nd"];
    return html`<span class="rank ${tone}">${word}</span>`;
  };
  const name = (/** @type {number} */ i) =>
    onPick
      ? html`<button class="quiet" @click=${() => onPick(i)}>${isBrief ? question(i) : `< ${place(i)}`}</button>`
      : question(i);
  const row = (/** @type {number} */ i) =>
    html`<tr class=${i === index ? "chosen" : ""} aria-current=${i === index}>
      <td>${name(i)}${rank(i)}</td>${terms(cuts, i).map((term) => html`<td>${term}</td>`)}</tr>`;
  return html`<table class="cuts">
    <thead><tr>${HEAD.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${Array.from({ length }, (_, i) => row(first + i))}</tbody></table>`;
}
