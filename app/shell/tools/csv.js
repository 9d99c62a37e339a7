/** Tables as CSV files that are safe to open in a spreadsheet. */

import { csvFormatRows } from "d3-dsv";

/** @import { Rows } from "../../widgets/figure.js" */

/**
 * A spreadsheet would run text that starts like a formula, unless an apostrophe comes first.
 * @param {unknown} cell
 */
function inert(cell) {
  if (typeof cell === "number") return Number.isNaN(cell) ? "" : `${cell}`;
  const text = `${cell ?? ""}`;
  return /^\s*[=+\-@]|^[\t\r]/.test(text) && !/^[-+]?[\d.]+$/.test(text) ? `'${text}` : text;
}

/** @param {Rows} table */
export const asCsv = ({ head, rows }) =>
  `\ufeff${csvFormatRows([head, ...rows].map((row) => row.map(inert)))}\n`;

/**
 * Return some columns, each with its heading, as rows.
 * @param {[string, ArrayLike<string | number>][]} columns
 * @returns {Rows}
 */
export const rowsOf = (columns, limit = Infinity) => ({
  head: columns.map(([name]) => name),
  rows: Array.from({ length: Math.min(columns[0][1].length, limit) }, (_, row) =>
    columns.map(([, values]) => values[row] ?? ""),
  ),
});
