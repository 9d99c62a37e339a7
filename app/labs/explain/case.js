/** The case as a form: pick a row, and type over any of its values. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { whole } from "../../widgets/format.js";
import { inputOf } from "../kit/fields.js";
import { cellsOf, readEntry, withCells } from "./cells.js";

/** @import { Field, View } from "#generated/labs/explain.js" */

const NEW_CASE =
  "A split sends a blank where blanks went in training, or else where most rows did.";

/**
 * Put some cells into the case on screen, whose row then stays.
 * @param {View} view
 * @param {{ place: number, cell: string }[]} cells
 */
export const typeOver = ({ set, result }, cells, isFinal = true) =>
  set((now) => ({ row: now.row ?? result.case.row, case: withCells(now.case, cells) }), isFinal);

/** @param {View} view */
export function casePanel(view) {
  const { row, role, outcome, nTyped, fields } = view.result.case;
  const unlisted = view.dataset.predictors - fields.length;
  const kind = role === "no response" ? "A row with no response" : `A ${role} row`;
  const real =
    outcome === null ? "" : `, whose real ${view.result.scene.response.title} is ${outcome}`;
  const about = [
    row ? `${kind}${nTyped ? ", changed" : real}.` : NEW_CASE,
    unlisted > 0 ? `The ${whole(unlisted)} least important predictors are not listed.` : "",
  ];
  const keyOf = (/** @type {Field} */ { name }) => `${row} ${name}`;
  const undo = html`<button name="untype" class="quiet link" @click=${() => view.set({ case: "" })}>Undo the changes</button>`;
  return {
    id: "case",
    title: "The case",
    tab: "Case",
    height: 24,
    note: rowPicker(view),
    body: html`<div class="case">${repeat(fields, keyOf, (field) => fieldOf(view, field))}</div>
      <p class="note about-case" role="status">${about.join(" ")} ${nTyped ? undo : nothing}</p>`,
  };
}

/** @param {View} view */
function rowPicker({ result, set, refuse }) {
  const { row, lastRow } = result.case;
  const pick = (/** @type {Event} */ event) => {
    const wanted = inputOf(event).valueAsNumber;
    if (Number.isInteger(wanted) && wanted >= 1 && wanted <= lastRow) return set({ row: wanted });
    inputOf(event).value = `${row || ""}`;
    refuse(`Row must be a whole number from 1 to ${whole(lastRow)}, so the case stays.`);
  };
  const next = () => set((now) => ({ row: ((now.row ?? row) % lastRow) + 1 }));
  return html`<label class="field"><span>Row</span>
      <input type="number" name="row" min="1" max=${lastRow} placeholder="new" .value=${`${row || ""}`} @change=${pick}></label>
    <button name="next-row" aria-label="Next row" title="Next row" @click=${next}>›</button>
    <button name="new-case" title="Start from blanks" @click=${() => set(row ? { row: 0 } : { case: "" })}>New</button>`;
}

/**
 * @param {View} view
 * @param {Field} field
 */
function fieldOf(view, field) {
  const { place, name, title, levels, isDate, entry, isTyped, remark } = field;
  const commit = (/** @type {Event} */ event) => {
    const box = inputOf(event);
    const read = levels.length ? { cell: box.value } : readEntry(box.value, isDate);
    if ("cell" in read) return typeOver(view, [{ place, cell: read.cell }]);
    const given = box.value.slice(0, 40);
    box.value = entry; // a box never shows a value that the pictures do not use
    view.refuse(`${name} takes ${read.fault}, not “${given}”, so it stays ${entry || "blank"}.`);
  };
  const options = [
    ...levels.map((level, i) => [`${i + 1}`, level]),
    ["", "(blank)"],
    ["new", "(a new level)"],
  ];
  const box = levels.length
    ? html`<select id="field-${place}" data-predictor=${name} @change=${commit}>${options.map(([value, text]) => html`<option value=${value} .selected=${live(value === entry)}>${text}</option>`)}</select>`
    : html`<input type="text" id="field-${place}" data-predictor=${name} autocomplete="off" enterkeyhint="done"
        placeholder=${isDate ? "yyyy-mm-dd" : "blank"} .value=${entry} @change=${commit}>`;
  return html`<div class="predictor ${isTyped ? "typed" : ""}">
    <label for="field-${place}" title=${title}>${name}</label>${slider(view, field)}${box}
    ${remark ? html`<p class="note">${remark}</p>` : nothing}</div>`;
}

/**
 * Return a slider over the training rows' values. It keeps up with the hand, ahead of the result.
 * @param {View} view
 * @param {Field} field
 */
function slider(view, { place, name, value, range }) {
  if (!range) return nothing;
  const move = (/** @type {Event} */ event) =>
    typeOver(view, [{ place, cell: `${inputOf(event).valueAsNumber}` }], event.type === "change");
  const now = cellsOf(view.asked.case)[place] || `${value}`;
  return html`<input type="range" class=${now === "NaN" ? "unset" : ""} aria-label="Slide ${name}" min=${range.low} max=${range.high}
    step=${range.step} .value=${live(now)} @input=${move} @change=${move}>`;
}
