/** A table's rows, a page at a time. Python sorts them and writes them. */

import { html, nothing } from "lit";
import { whole } from "../../widgets/format.js";
import { askAbout } from "../tables/files.js";

/** @typedef {{ start: number, nColumns: number, by: number | null, isFalling: boolean }} Page */

const ROWS_ON_A_PAGE = 50;

export class Rows {
  /** @type {Page} */
  #page = { start: 0, nColumns: 0, by: null, isFalling: false };
  /** @type {string[][]} */
  #cells = [];
  #draft;
  #onChange;

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {() => void} onChange
   */
  constructor(draft, onChange) {
    this.#draft = draft;
    this.#onChange = onChange;
  }

  /** @param {Partial<Page>} changes */
  async turn(changes) {
    const page = { ...this.#page, ...changes };
    this.#page = page;
    const { start, nColumns, by, isFalling } = page;
    const asked = [start, start + ROWS_ON_A_PAGE, nColumns, by, isFalling];
    try {
      const { cells } = await askAbout("table_rows", this.#draft.file, this.#draft.options, asked);
      if (this.#page === page) this.#cells = cells;
    } catch (error) {
      this.#draft.problem = /** @type {Error} */ (error).message;
    }
    this.#onChange();
  }

  pager() {
    const { start } = this.#page;
    const nRows = this.#draft.summary?.rows ?? 0;
    const end = Math.min(start + ROWS_ON_A_PAGE, nRows);
    return html`<span class="row end">
      <button aria-label="Earlier rows" ?disabled=${!start} @click=${() => this.turn({ start: start - ROWS_ON_A_PAGE })}>‹</button>
      <span class="note">${whole(start + 1)} to ${whole(end)}</span>
      <button aria-label="Later rows" ?disabled=${end === nRows} @click=${() => this.turn({ start: end })}>›</button></span>`;
  }

  /** @param {import("#generated/kit.js").ColumnSummary[]} columns */
  table(columns) {
    const { by, isFalling } = this.#page;
    const classOf = (/** @type {number} */ place) =>
      columns[place]?.kind === "text" ? "text" : "";
    /**
     * @param {string} name
     * @param {number | null} place
     */
    const heading = (name, place) => {
      const isSorted = place === by && place !== null;
      const sort = () => this.turn({ start: 0, by: place, isFalling: isSorted && !isFalling });
      return html`<th class=${classOf(place ?? -1)} aria-sort=${isSorted ? (isFalling ? "descending" : "ascending") : nothing}>
        <button class="quiet" @click=${sort}>${name}<span aria-hidden="true">${isSorted ? (isFalling ? " ▾" : " ▴") : ""}</span></button></th>`;
    };
    const row = (/** @type {string[]} */ [number, ...cells]) =>
      html`<tr><td class="muted">${number}</td>${cells.map((cell, place) => html`<td class=${classOf(place)}>${cell}</td>`)}</tr>`;
    return html`<table class="rows">
      <thead><tr>${heading("Row", null)}${columns.map(({ name }, place) => heading(name, place))}</tr></thead>
      <tbody>${this.#cells.map(row)}</tbody></table>`;
  }
}
