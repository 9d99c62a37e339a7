/** The numbers behind a figure, as a table on the page. */

import { html, nothing } from "lit";
import { download } from "../../labs/kit/download.js";
import { count, number } from "../../widgets/format.js";
import { asCsv } from "./csv.js";

/** @import { Rows } from "../../widgets/figure.js" */

const MAX_SHOWN = 500;

/** @param {Rows} table */
export function numbersTable({ head, rows }) {
  const cell = (/** @type {string | number} */ value) =>
    typeof value === "string"
      ? html`<td class="text">${value}</td>`
      : html`<td>${Number.isInteger(value) ? value : number(value, 5)}</td>`;
  const heading = (/** @type {string} */ name, /** @type {number} */ i) =>
    html`<th scope="col" class=${typeof rows[0]?.[i] === "string" ? "text" : ""}>${name}</th>`;
  return html`<div class="scroll" tabindex="0" role="group" aria-label="Numbers"><table><thead><tr>${head.map(heading)}</tr></thead>
      <tbody>${rows.slice(0, MAX_SHOWN).map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody></table></div>`;
}

/**
 * @param {import("../element.js").TreeLab} element
 * @param {import("../../labs/kit/lab.js").Panel} panel
 */
export function showNumbers(element, { id, title, figure }) {
  const table = figure?.table?.() ?? { head: [], rows: [] };
  const { rows } = table;
  const body = html`<p>${figure?.description}</p>
    <div class="row fields">
      <button @click=${() => download(`${id}.csv`, asCsv(table))}>Download as CSV</button>
      ${rows.length > MAX_SHOWN ? html`<span class="note">The first ${MAX_SHOWN} of ${count(rows.length, "row")}</span>` : nothing}
    </div>
    ${numbersTable(table)}`;
  element.openDialog(`${title}: the numbers`, () => body, "wide");
}
