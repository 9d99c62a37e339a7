/** A lab's grid when some of its panels are not on show. */

/** @import { Layout } from "../labs/kit/lab.js" */

/**
 * Return a layout in which some panels have taken over the room of the others, each keeping its side.
 * @param {Layout} layout
 * @param {string[]} ids
 * @returns {Layout}
 */
export function gridOf(layout, ids) {
  const cells = layout.areas.map((row) =>
    row.split(/\s+/).map((id) => (ids.includes(id) ? id : "")),
  );
  const rows = cells.flatMap((row, i) => (row.some(Boolean) ? [i] : []));
  const columns = cells[0].flatMap((_, j) => (cells.some((row) => row[j]) ? [j] : []));
  let grid = rows.map((i) => columns.map((j) => cells[i][j]));
  for (let pass = 0; pass < rows.length + columns.length; pass++) {
    grid = transposed(widened(transposed(widened(grid))));
  }
  const placed = new Set(grid.flat());
  if (placed.has("") || placed.size < ids.length) {
    return {
      ...layout,
      areas: [ids.join(" ")],
      columns: ids.map(() => "1fr").join(" "),
      rows: "1fr",
    };
  }
  /** @type {(tracks: string, kept: number[]) => string} */
  const keep = (tracks, kept) =>
    kept.length > 1 ? kept.map((i) => tracks.split(" ")[i]).join(" ") : "1fr";
  return {
    ...layout,
    areas: grid.map((row) => row.join(" ")),
    columns: keep(layout.columns, columns),
    rows: keep(layout.rows, rows),
  };
}

/** Return whether no two panels are side by side. @param {Layout} layout */
export const isColumn = ({ areas }) => areas.every((row) => new Set(row.split(/\s+/)).size === 1);

/** @param {string[][]} grid */
const transposed = (grid) => grid[0].map((_, j) => grid.map((row) => row[j]));

/**
 * Let each panel take the column to its left and to its right, where that is empty for all its height.
 * @param {string[][]} grid
 */
function widened(grid) {
  for (const id of new Set(grid.flat().filter(Boolean))) {
    const rows = grid.filter((row) => row.includes(id));
    for (const j of [rows[0].indexOf(id) - 1, rows[0].lastIndexOf(id) + 1]) {
      if (rows.every((row) => row[j] === "")) for (const row of rows) row[j] = id;
    }
  }
  return grid;
}
