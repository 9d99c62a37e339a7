/** Reading the stability lab's result. Nothing here needs a refit. */

import { number, percent } from "../../widgets/format.js";
import { valueText } from "../../widgets/points.js";
import { subtreeOf } from "../../widgets/subtree.js";

/**
 * @import { Boxes, TreePicture } from "../../widgets/subtree.js"
 * @import { View } from "../stability.js"
 *
 * @typedef {object} Root The resamples whose first split is on one predictor.
 * @property {string} name @property {number} count @property {number} share
 * @property {{ text: string, count: number, share: number }[]} rules the commonest first splits
 * @property {import("../../widgets/axes.js").Axis} axis
 * @property {{ bins: import("../../widgets/histogram.js").Bins, low: number, high: number,
 *   shareOfRange: number } | null} thresholds
 *
 * @typedef {object} Result
 * @property {import("../../widgets/partition.js").Scene} scene
 * @property {TreePicture} tree the original
 * @property {number} grown resamples so far
 * @property {Root[]} roots the commonest first @property {number} rootColumns
 * @property {Float64Array} survival for each split of the original, the share of resamples with it
 * @property {(TreePicture & { twin: Int32Array })[]} gallery
 * @property {Boxes} cuts @property {number} overlaid the resamples that they come from
 * @property {{ grid: Float64Array, mean: number, byChance: number, share: number }} movement
 */

/** Return the tree that is open: a resample's, or number 0, the original. @param {View} view */
export function openTree({ result: { tree, gallery }, settings: { opened } }) {
  const resample = gallery[opened - 1];
  const subtree = subtreeOf(resample ?? tree);
  /** @param {number} node */
  const isRepeat = (node) => resample?.twin[node] >= 0;
  return { number: resample ? opened : 0, subtree, isRepeat };
}

/** Return the condition for going left at a node. @param {TreePicture} tree */
export const ruleAt = (tree, node = 0) =>
  tree.column[node] < 0 ? "No split" : tree.condition[tree.left[node]];

/** @param {Root} root @param {number} value */
export const thresholdText = ({ name, axis }, value) =>
  valueText({ ...axis, name, column: 0 }, value).replace(/(\.\d*[1-9])0+$/, "$1");

/** Write a movement of predictions. @param {View} view @param {number} amount */
export const movementText = ({ dataset }, amount) =>
  dataset.isClasses ? percent(amount) : number(amount, 2);
