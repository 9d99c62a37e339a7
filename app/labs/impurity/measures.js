/** The three measures and the two splits, as the impurity lab names and draws them. */

import { fixed } from "../../widgets/format.js";

/**
 * @typedef {object} Verdict What one measure makes of the splits, per point.
 * @property {Float64Array} curve @property {number} before
 * @property {Float64Array[]} inLeaves by split and side
 * @property {Float64Array} after by split @property {Float64Array} gain
 * @property {number | null} winner the better split, or null for a tie
 *
 * @typedef {object} Splits Shares are of class B.
 * @property {Float64Array} node counts by class @property {number} nodeShare
 * @property {Float64Array[][]} leaves counts by split, side and class
 * @property {Float64Array[]} leafSizes @property {Float64Array[]} leafShares
 * @property {Float64Array} shares along the curves
 * @property {Verdict[]} verdicts in the order of MEASURES
 *
 * @typedef {object} Grown
 * @property {import("../../widgets/subtree.js").TreePicture} tree @property {number} leaves
 * @property {Int32Array} stuck the mixed leaves that no cut improves
 * @property {number} train @property {number | null} test
 *
 * @typedef {{ scene: import("../../widgets/partition.js").Scene, grown: Grown[], agreement: number }} Trees
 * @typedef {{ splits: Splits | null, trees: Trees | null }} Result
 */

/** Two splits that the error rate cannot tell apart. */
export const TEXTBOOK = { a: 400, b: 400, left_a1: 300, left_b1: 100, left_a2: 200, left_b2: 400 };

export const MEASURES = [
  { id: "error", name: "Error rate", top: 0.5, formula: "the smaller of p and 1 − p" },
  { id: "gini", name: "Gini", top: 0.5, formula: "2 p (1 − p)" },
  { id: "entropy", name: "Entropy", top: 1, formula: "−p log₂ p − (1 − p) log₂ (1 − p)" },
];

export const SPLITS = [
  { id: "first", name: "Split 1", color: "series-4", dash: undefined, kind: 2 },
  { id: "second", name: "Split 2", color: "series-2", dash: [6, 4], kind: 3 },
];

/** @param {number} impurity */
export const written = (impurity) => fixed(impurity, 3);

/** Return the name of the split that a measure prefers. @param {Verdict} verdict */
export const preference = ({ winner }) => (winner === null ? "neither" : `split ${winner + 1}`);
