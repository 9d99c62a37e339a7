/** Reading the subtree on show off the pruning lab's result. Nothing here needs a refit. */

import { subtreeOf } from "../../widgets/subtree.js";

/**
 * @typedef {{ leaves: Int32Array, leafFrom: Int32Array, best: number, oneSe: number }} Choices
 * @typedef {"alpha" | "ccpAlpha" | "cp" | "train" | "cv" | "cvLow" | "cvHigh" | "se"} Series
 *
 * @typedef {object} Resample
 * @property {Int32Array} counts @property {number} leftOut
 * @property {number} leftOutShare @property {number} expectedShare
 * @property {Int32Array} twin for each node, the split of the original tree that it repeats, or −1
 * @property {Choices & { cuts: import("../../widgets/subtree.js").Boxes }} original
 *
 * @typedef {object} Result Steps of the path run from the largest subtree to the root alone.
 * @property {import("../../widgets/partition.js").Scene} scene
 * @property {import("../../widgets/subtree.js").TreePicture} tree
 * @property {Choices & Record<Series, Float64Array> & { test: Float64Array | null, folds: number }} path
 * @property {Resample | null} resample
 * @property {import("../kit/badge.js").Parity | null} parity
 */

/** @param {Choices} path @param {import("../prune.js").Settings} settings */
function stepOf({ leaves, best, oneSe }, settings) {
  if (settings.choose !== "hand") return settings.choose === "cv" ? best : oneSe;
  return leaves.findIndex((n) => n <= settings.leaves);
}

/** @param {import("../prune.js").View} view */
export function read({ result: { tree, path, resample }, settings }) {
  const step = stepOf(path, settings);
  const subtree = subtreeOf(tree, (node) => path.leafFrom[node] > step);
  const originalStep = resample ? stepOf(resample.original, settings) : 0;
  /** Whether the original tree, chosen the same way, makes one of its splits. @param {number} node */
  const wasMade = (node) => (resample?.original.leafFrom[node] ?? 0) > originalStep;
  /** @param {number} node */
  const survived = (node) =>
    !!resample && path.leafFrom[node] > step && wasMade(resample.twin[node]);
  return {
    step,
    subtree,
    wasMade,
    survived,
    survivors: new Set(subtree.splits.filter(survived).map((node) => resample?.twin[node])).size,
    originalSplits: resample ? resample.original.leaves[originalStep] - 1 : 0,
    /** Whether a split heads a branch that the next step cuts. @param {number} node */
    isWeakest: (node) =>
      path.leafFrom[node] === step + 1 && (!node || path.leafFrom[tree.parent[node]] > step + 1),
  };
}
