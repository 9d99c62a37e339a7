/** Reading the cut on show off the first lab's result. Nothing here needs a refit. */

import { date, fixed, number } from "../../widgets/format.js";
import { paletteOf } from "../../widgets/palette.js";

/**
 * @typedef {{ size: number, value: number, score: number }} Group
 * @typedef {{ size: Int32Array, value: Float64Array, score: Float64Array }} Side one group for each cut
 * @typedef {"threshold" | "low" | "high" | "score" | "gain" | "gainShare"} Series
 * @typedef {{ tried: number, best: number, second: number | null, margin: number, isClose: boolean, helps: boolean }} Ranking
 * @typedef {Record<Series, Float64Array> & Ranking & { left: Side, right: Side }} Cuts from left to right
 *
 * @typedef {object} Result
 * @property {import("../../widgets/partition.js").Scene} scene
 * @property {Group | null} whole all the points, before any cut
 * @property {Cuts | null} cuts
 *
 * @typedef {ReturnType<typeof read>} Reading
 */

/** Return the place of the cut on show, or null. @param {Cuts | null} cuts @param {import("../split.js").Settings} settings */
function chosen(cuts, { choose, cut }) {
  if (!cuts || choose === "none") return null;
  if (choose === "best") return cuts.best;
  const last = cuts.high.length - 1;
  if (cut === null) return Math.floor(last / 5);
  return cut > cuts.high[last] ? last : cuts.high.findIndex((high) => cut <= high);
}

/** @param {Side} side @param {number} i @returns {Group} */
const groupAt = ({ size, value, score }, i) => ({
  size: size[i],
  value: value[i],
  score: score[i],
});

/** @param {import("../split.js").View} view */
export function read({ result: { scene, whole, cuts }, settings }) {
  const index = chosen(cuts, settings);
  const isSquared = settings.loss === "squared_error";
  const { choose, cut } = settings;
  // Every score gets the decimals that give the largest five digits, so that sums can be checked.
  const decimals = 4 - Math.floor(Math.log10(whole?.score || 10));
  const place = (/** @type {number} */ x) =>
    scene.x.is_date ? date(x) : `${Number(x.toPrecision(12))}`.replace("-", "−");
  /** @type {Group[]} */
  const leaves = whole ? [whole] : [];
  if (cuts && index !== null)
    leaves.splice(0, 1, groupAt(cuts.left, index), groupAt(cuts.right, index));
  return {
    index,
    leaves,
    /** Whether a cut made by hand has every point on one side. */
    isOutside:
      !!cuts &&
      choose === "hand" &&
      cut !== null &&
      (cut <= cuts.low[0] || cut > cuts.high[cuts.high.length - 1]),
    centre: isSquared ? "mean" : "median",
    scoreName: isSquared ? "sum of squared residuals" : "sum of absolute residuals",
    place,
    question: (/** @type {number} */ i) => `${scene.x.name} < ${place(cuts?.threshold[i] ?? 0)}`,
    prediction: (/** @type {number} */ value) => paletteOf(scene.response).text(value),
    score: (/** @type {number} */ value, extra = 0) =>
      Math.abs(decimals) > 6 ? number(value, 5) : fixed(value, Math.max(decimals + extra, 0)),
  };
}

/** Return what moves the cut to a place in the list. @param {import("../split.js").View} view */
export const cutMover =
  ({ set, result }) =>
  (/** @type {number} */ i, isFinal = true) =>
    set({ choose: "hand", cut: result.cuts?.threshold[i] }, isFinal);
