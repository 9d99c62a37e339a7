/** The importance lab's result, and words for it. */

/**
 * @import { View } from "../importance.js"
 *
 * @typedef {object} Measure
 * @property {Float64Array} value @property {Int32Array} rank among all the predictors, from 1
 * @property {Float64Array | null} before the copy was added
 *
 * @typedef {object} Bars The predictors on show. The roles are places among them.
 * @property {string[]} names @property {number} total how many predictors there are in all
 * @property {Measure} impurity
 * @property {(Measure & Record<"spread" | "low" | "high", Float64Array>) | null} falls
 * @property {number} selected @property {number | null} root @property {number | null} noise
 * @property {number | null} original @property {number | null} copy
 *
 * @typedef {object} Dependence
 * @property {import("../../widgets/axes.js").Axis} axis @property {Float64Array} x
 * @property {Float64Array[]} average one curve, or one for each of `classes`
 * @property {string[]} classes @property {Float64Array | null} truth
 * @property {number[]} span the least range of the vertical axis, so that a weak effect looks weak
 *
 * @typedef {object} Result
 * @property {import("../../widgets/partition.js").Scene} scene
 * @property {import("../../widgets/subtree.js").TreePicture} tree without regions or cuts
 * @property {number} nTrees
 * @property {Bars} bars @property {Dependence | null} dependence @property {boolean} [isOnTest]
 * @property {{ rootShare: number, unused: number, unusedError: number, guessError: number }} [doubts]
 */

/** @param {View} view */
export const scoreName = ({ dataset }) => (dataset.isClasses ? "accuracy" : "R²");

/** Return the places of a measure's leading predictors. @param {Measure} measure @param {number} n */
export const leaders = ({ rank }, n) =>
  Array.from(rank.keys())
    .sort((a, b) => rank[a] - rank[b])
    .slice(0, n);
