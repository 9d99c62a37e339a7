/** The average on screen, and how an estimate is written. */

import { fixed } from "../../widgets/format.js";
import { clamp } from "../../widgets/geometry.js";
import { select } from "../kit/selectors.js";

/** @import { Estimates, View } from "#generated/labs/variance.js" */

export const SIZES = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000];

/** @param {View} view */
export function averageShown({ result, settings }) {
  const place = select(result.size, settings);
  return { place, size: result.sizes[place] };
}

/**
 * Return an estimate and its standard error, to no more digits than that allows.
 * @param {Estimates} estimates
 */
export function written(estimates, place = 0) {
  const [value, se] = [estimates.value[place], estimates.se[place]];
  const decimalsOf = (/** @type {number} */ x) => -Math.floor(Math.log10(Math.abs(x)));
  const decimals = clamp(Math.min(decimalsOf(value) + 2, decimalsOf(se / 3)), 0, 6);
  return [value, se].map((x) => (Math.abs(x) < 1e-13 ? "0" : fixed(x, decimals)));
}

/** Return "1.37 ± 0.05". @param {Estimates} estimates */
export const withError = (estimates, place = 0) => written(estimates, place).join(" ± ");
