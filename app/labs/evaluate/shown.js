/** What the panels of a classifier share: the threshold on screen, and the line that moves it. */

import { percent } from "../../widgets/format.js";
import { paletteOf } from "../../widgets/palette.js";
import { select } from "../kit/selectors.js";

/**
 * @import { Intervals } from "#generated/kit.js"
 * @import { Classes, View } from "#generated/labs/evaluate.js"
 * @typedef {ReturnType<typeof shownOf>} Shown
 */

/** The result has a score at every tenth of a percent. A drag stops at whole ones. */
const PER_PERCENT = 10;
const WHOLE_PERCENTS = Array.from({ length: 101 }, (_, i) => i * PER_PERCENT);

/** @param {number} place among the thresholds */
export const thresholdAt = (place) => place / (100 * PER_PERCENT);

/** @param {number} place among the thresholds */
export const thresholdText = (place) => percent(thresholdAt(place), place % PER_PERCENT ? 1 : 0);

/**
 * Return one of some shares with its interval, such as "62% (51% to 72%)".
 * @param {Intervals} shares
 * @param {number} i
 */
export const shareText = ({ value, low, high }, i, decimals = 0) =>
  Number.isNaN(value[i])
    ? "–"
    : `${percent(value[i], decimals)} (${percent(low[i], decimals)} to ${percent(high[i], decimals)})`;

/**
 * @param {View} view
 * @param {Classes} classes
 */
export function shownOf(view, classes) {
  const at = select(classes.shown, view.settings);
  const places = [...new Set([...WHOLE_PERCENTS, at])].sort((a, b) => a - b);
  const { point } = paletteOf(view.result.scene.response);
  const [positive, negative] = classes.names.map((name) => `“${name}”`);
  return {
    ...classes,
    view,
    at,
    unit: view.result.scene.unit,
    quoted: { positive, negative: classes.matrix ? `not ${positive}` : negative },
    colors: {
      positive: point(classes.positive),
      negative: classes.matrix ? "train" : point(1 - classes.positive),
    },
    /** The thresholds at which the line stops. */
    stops: places.map(thresholdAt),
    /** Return a series at those. */
    atStops: (/** @type {ArrayLike<number>} */ series) => places.map((place) => series[place]),
    line: {
      index: places.indexOf(at),
      label: `Threshold ${thresholdText(at)}`,
      onMove: (/** @type {number} */ i, /** @type {boolean} */ isFinal) =>
        view.set({ choose: "hand", threshold: places[i] / PER_PERCENT }, isFinal),
    },
  };
}

/**
 * Return an axis of shares.
 * @param {string} title
 * @returns {import("../../widgets/axes.js").Axis}
 */
export const percentAxis = (title) => ({
  title,
  domain: [0, 1],
  format: (value) => percent(value),
});
