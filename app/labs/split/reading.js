/** Reading the cut on show off the first lab's result. Nothing here needs a refit. */

import { date, fixed, number } from "../../widgets/format.js";
import { paletteOf } from "../../widgets/palette.js";
import { clamp } from "../../widgets/pen.js";

/**
 * @typedef {{ size: number, value: number, score: number, share?: number }} Group a class has a share
 * @typedef {{ size: Int32Array, value: Float64Array | Int32Array, score: Float64Array, share?: Float64Array }} Side one group for each cut
 * @typedef {"threshold" | "low" | "high"} Place
 * @typedef {Place | "score" | "gain" | "gainShare"} Series
 * @typedef {{ tried: number, best: number, second: number | null, margin: number, isClose: boolean, helps: boolean }} Ranking
 * @typedef {Record<Series, Float64Array> & Ranking & { left: Side, right: Side }} Cuts from left to right
 *
 * @typedef {object} Result
 * @property {import("../../widgets/partition.js").Scene} scene
 * @property {number[]} offered the columns that a threshold can cut
 * @property {Group | null} whole all the points, before any cut
 * @property {Cuts | null} cuts
 *
 * @typedef {ReturnType<typeof read>} Reading
 */

/** For each way of scoring: what a leaf predicts, what the score is, and what each point adds. */
const WORDS = {
  squared_error: {
    centre: "mean",
    centres: "means",
    scoreName: "the sum of squared residuals",
    term: "(y − mean)²",
  },
  absolute_error: {
    centre: "median",
    centres: "medians",
    scoreName: "the sum of absolute residuals",
    term: "|y − median|",
  },
  gini: {
    centre: "commonest class",
    centres: "commonest classes",
    scoreName: "the Gini total, or how mixed the classes are",
    term: "(1 − own class's share)",
  },
};

/** Return the place of the cut on show, or null. @param {Cuts | null} cuts @param {import("../split.js").Settings} settings */
function chosen(cuts, { choose, cut }) {
  if (!cuts || choose === "none") return null;
  if (choose === "best") return cuts.best;
  const last = cuts.high.length - 1;
  if (cut === null) return Math.floor(last / 5);
  return cut > cuts.high[last] ? last : cuts.high.findIndex((high) => cut <= high);
}

/**
 * Write a place with enough decimals to tell the ends and the middle of its gap apart.
 * @param {Result["scene"]["x"]} axis @param {number} x @param {number} gap
 */
function placeText({ isDate }, x, gap) {
  if (isDate) return date(x);
  const decimals = clamp(1 - Math.floor(Math.log10(gap)), 2, 100);
  return `${Number(x.toFixed(decimals))}`.replace(/^-/, "−");
}

/** @param {Side} side @param {number} i @returns {Group} */
const groupAt = ({ size, value, score, share }, i) => ({
  size: size[i],
  value: value[i],
  score: score[i],
  share: share?.[i],
});

/** @param {import("../split.js").View} view */
export function read({ result: { scene, whole, cuts }, settings }) {
  const index = chosen(cuts, settings);
  const isClasses = !!scene.response.classes;
  const { choose, cut } = settings;
  // Every score gets the decimals that give the largest five digits, so that sums can be checked.
  const decimals = 4 - Math.floor(Math.log10(whole?.score || 10));
  const place = (/** @type {number} */ i, /** @type {Place} */ key = "threshold") =>
    cuts ? placeText(scene.x, cuts[key][i], cuts.high[i] - cuts.low[i]) : "";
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
    isClasses,
    ...WORDS[isClasses ? "gini" : settings.loss],
    place,
    gap: (/** @type {number} */ i) => `${place(i, "low")} to ${place(i, "high")}`,
    question: (/** @type {number} */ i) => `${scene.x.name} < ${place(i)}`,
    prediction: (/** @type {Group} */ { value, share }) =>
      paletteOf(scene.response).text(value, share),
    score: (/** @type {number} */ value, extra = 0) =>
      Math.abs(decimals) > 6 ? number(value, 5) : fixed(value, Math.max(decimals + extra, 0)),
  };
}

/** Return what moves the cut to a place in the list. @param {import("../split.js").View} view */
export const cutMover =
  ({ set, result }) =>
  (/** @type {number} */ i, isFinal = true) =>
    set({ choose: "hand", cut: result.cuts?.threshold[i] }, isFinal);
