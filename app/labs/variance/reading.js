/** The variance lab's result, and what is on show in it. Nothing here needs a refit. */

import { fixed } from "../../widgets/format.js";
import { clamp } from "../../widgets/pen.js";

/**
 * @template T
 * @typedef {{ value: T, se: T, low: T, high: T }} Interval its ends are two standard errors out
 */

/**
 * @typedef {Interval<Float64Array>} Series
 * @typedef {Record<"trees" | "variance" | "lower" | "byTrees" | "byRho" | "times", Float64Array>
 *   & { lowerRho: number }} Formula entry 0 is for one tree
 *
 * @typedef {object} Measured
 * @property {number} m @property {number} sets @property {number} spare @property {number} points
 * @property {Int32Array} sizes the numbers of trees that the series below are for
 * @property {Interval<number>} sigma2 @property {Interval<number>} rho @property {Interval<number>} floor
 * @property {Series & { trees: Float64Array }} curve
 * @property {Series} expected @property {Series} variance @property {Series} bias2 @property {Series} error
 *
 * @typedef {{ fits: Float64Array[], mean: Float64Array, bias2: number }} Model
 * @typedef {Record<"mean" | "median" | "highest" | "highestAt" | "gaining", number>} Summary
 * @typedef {object} Spread
 * @property {number} sets @property {Int32Array} sizes @property {string} title @property {string} response
 * @property {Float64Array} x @property {Float64Array} truth @property {Float64Array} ideal
 * @property {Model} single @property {Model[]} averages
 * @property {(Series & { summary: Summary | null })[]} ratios
 *
 * @typedef {object} Result Only the parts for the present view are there.
 * @property {Formula} formula
 * @property {number} m @property {Measured[]} byM from the largest m down
 * @property {{ first: Float64Array, second: Float64Array }} pairs
 * @property {Spread} spread
 */

export const SIZES = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000];

/** Return the place of the largest size within the student's B. @param {Int32Array} sizes @param {number} trees */
export const placeOf = (sizes, trees) => sizes.findLastIndex((size) => size <= trees);

/** @param {import("../variance.js").View} view */
export function readMeasured({ result: { byM, m }, settings }) {
  const chosen = byM.find((each) => each.m === m) ?? byM[0];
  const place = placeOf(chosen.sizes, settings.trees);
  return { chosen, place, size: chosen.sizes[place] };
}

/** @param {import("../variance.js").View} view */
export function readSpread({ result: { spread }, settings }) {
  const place = placeOf(spread.sizes, settings.trees);
  const [size, average, ratio] = [
    spread.sizes[place],
    spread.averages[place],
    spread.ratios[place],
  ];
  return { size, average, ratio, ideal: spread.ideal[place] };
}

/** Return one entry of a series. @param {Series} series @param {number} place @returns {Interval<number>} */
export const entry = ({ value, se, low, high }, place) => ({
  value: value[place],
  se: se[place],
  low: low[place],
  high: high[place],
});

/** Return an estimate and its standard error, to no more digits than that error allows. @param {Interval<number>} estimate */
export function written({ value, se }) {
  const decimalsOf = (/** @type {number} */ x) => -Math.floor(Math.log10(Math.abs(x)));
  const decimals = clamp(Math.min(decimalsOf(value) + 2, decimalsOf(se / 3)), 0, 6);
  return [value, se].map((x) => (Math.abs(x) < 1e-13 ? "0" : fixed(x, decimals)));
}

/** Return "1.37 ± 0.05". @param {Interval<number>} estimate */
export const withError = (estimate) => written(estimate).join(" ± ");
