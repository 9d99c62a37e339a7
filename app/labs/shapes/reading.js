/** Reading the shapes lab's result at the query. Nothing here needs a refit. */

import { fixed } from "../../widgets/format.js";
import { clamp } from "../../widgets/pen.js";

/**
 * @import { View } from "../shapes.js"
 *
 * @typedef {object} Result Methods come in the order of `METHODS`.
 * @property {import("../../widgets/partition.js").Scene} scene
 * @property {Float64Array} stops the centres of the grid's cells, along either axis
 * @property {[number, number]} heights a range that holds every prediction
 * @property {Float64Array} truth @property {Float64Array[]} predictions on the grid
 * @property {import("../../widgets/subtree.js").Boxes} cuts of the pruned tree
 * @property {{ low: Float64Array, high: Float64Array }} observed each predictor's range in training
 * @property {{ number: number, errors: Float64Array, leaves: number }} shown
 * @property {number} floor the truth's own test error
 * @property {{ numbers: number[], errors: Float64Array[], means: Float64Array,
 *   treeWins: number, lineWins: number }} race
 */

export const TRUTH = { title: "Truth", name: "Truth", color: "truth", width: 2 };

export const METHODS = [
  { title: "Pruned tree", name: "Tree", color: "series-0", width: 2 },
  { title: "Linear regression", name: "Line", color: "series-1", width: 2 },
  { title: "Bagging", name: "Bagging", color: "series-3", width: 1 },
];

/** Return the truth and then each method, with its values on the grid. @param {Result} result */
export const surfacesOf = ({ truth, predictions }) => [
  { ...TRUTH, values: truth },
  ...METHODS.map((method, i) => ({ ...method, values: predictions[i] })),
];

/** Return the stop nearest a value; the middle one if there is none. @param {Float64Array} stops @param {number | null} value */
export function stopNear(stops, value) {
  const last = stops.length - 1;
  const place = value === null ? last / 2 : (value - stops[0]) / (stops[1] - stops[0]);
  return clamp(Math.round(place), 0, last);
}

/** @param {View} view */
export function queryOf({ result, settings }) {
  const { scene, stops, observed } = result;
  const isFlat = scene.y.column < 0;
  const across = stopNear(stops, settings.query_x);
  const up = isFlat ? 0 : stopNear(stops, settings.query_y);
  const axes = (isFlat ? [scene.x] : [scene.x, scene.y]).map(({ name }, i) => {
    const [value, low, high] = [stops[i ? up : across], observed.low[i], observed.high[i]];
    return { name, value, low, high };
  });
  const beyond = axes.find(({ value, low, high }) => value < low || value > high);
  /** The grid's line through the query. @param {Float64Array} values */
  const profile = (values) => values.subarray(up * stops.length, (up + 1) * stops.length);
  return {
    isFlat,
    across,
    up,
    profile,
    /** @param {Float64Array} values */
    answer: (values) => fixed(profile(values)[across], 2),
    place: axes.map(({ name, value }) => `${name} = ${fixed(value, 2)}`).join(", "),
    warning:
      beyond &&
      `outside the observed range of ${beyond.name}, ${fixed(beyond.low, 2)} to ${fixed(beyond.high, 2)}`,
  };
}
