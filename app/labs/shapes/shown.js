/** The surfaces on screen, and what each says at the query. */

import { fixed } from "../../widgets/format.js";
import { select } from "../kit/selectors.js";

/** @import { Result, View } from "#generated/labs/shapes.js" */

const STYLES = [
  { title: "Truth", name: "Truth", color: "truth", width: 2, dash: [4, 3] },
  { title: "Pruned tree", name: "Tree", color: "series-0", width: 2 },
  { title: "Linear regression", name: "Line", color: "series-1", width: 2 },
  { title: "Bagging: many trees", name: "Bagging", color: "series-3", width: 1 },
];

/** @param {Result} result */
export const surfacesOf = ({ surfaces, shownErrors }) =>
  STYLES.map((style, i) => ({ ...style, values: surfaces[i], error: shownErrors[i] }));

/** @param {View} view */
export function queryOf({ result: { stops, predictors, decimals }, settings }) {
  const at = predictors.map(({ query }) => select(query, settings));
  const [across, up = 0] = at;
  const outside = predictors.find(({ isOutside }, i) => isOutside[at[i]]);
  const range = outside?.observed.map((end) => fixed(end, decimals)).join(" to ");
  /** The grid's line through the query. @param {Float64Array} values */
  const profile = (values) => values.subarray(up * stops.length, (up + 1) * stops.length);
  return {
    isFlat: predictors.length === 1,
    across,
    up,
    profile,
    answer: (/** @type {Float64Array} */ values) => fixed(profile(values)[across], decimals),
    place: predictors.map(({ name }, i) => `${name} = ${fixed(stops[at[i]], decimals)}`).join(", "),
    warning: outside && `outside the observed range of ${outside.name}, ${range}`,
  };
}
