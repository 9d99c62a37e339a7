/** The cell that the student has chosen, and choosing another. */

/** @import { Result, Varied, View } from "#generated/labs/tune.js" */

/**
 * Return the chosen cell. A drag or a key moves it at once, ahead of Python's answers.
 * @param {View} view
 * @returns {number}
 */
export function chosenCell({ ui, result, settings, asked }) {
  /** @type {(cell: number, values: Record<string, any>) => boolean} */
  const isAt = (cell, values) =>
    placesOf(result, cell).every(([{ key, values: tried }, place]) => tried[place] === values[key]);
  const nCells = result.across.values.length * (result.up?.values.length ?? 1);
  const ahead = [...Array(nCells).keys()].find(
    (cell) => isAt(cell, asked) && !isAt(cell, settings),
  );
  return ui.cell ?? ahead ?? result.cell;
}

/**
 * Return each varied setting with a cell's place along it.
 * @param {Result} result
 * @param {number} cell
 * @returns {[Varied, number][]}
 */
function placesOf({ across, up }, cell) {
  const width = across.values.length;
  if (!up) return [[across, cell]];
  return [
    [across, cell % width],
    [up, Math.floor(cell / width)],
  ];
}

/**
 * @param {Result} result
 * @param {number} cell
 */
export const cellName = (result, cell) =>
  placesOf(result, cell)
    .map(([{ title, labels }, place]) => `${title}: ${labels[place]}`)
    .join(" · ");

/**
 * Return the model picker's keys for a cell.
 * @param {View} view
 * @param {number} cell
 */
export const keysOf = ({ result, settings }, cell) => ({
  ...(settings.prune && { prune: false }),
  ...Object.fromEntries(placesOf(result, cell).map(([{ key, values }, i]) => [key, values[i]])),
});

/**
 * One tree is quick enough to follow a drag. An ensemble is fitted when the drag ends.
 * @param {View} view
 * @param {number} cell
 */
export function choose(view, cell, isFinal = true) {
  view.setUi({ cell });
  if (isFinal || view.settings.model === "tree") view.set(keysOf(view, cell), isFinal);
}

/**
 * Return an axis with the values that are tried at equal steps, and the place of each.
 * @param {Varied} varied
 * @returns {import("../../widgets/axes.js").Axis & { values: number[] }}
 */
export const axisOf = ({ title, labels }) => ({
  title,
  levels: labels,
  domain: [-0.5, labels.length - 0.5],
  values: labels.map((_, place) => place),
});
