/** Reading the forest on show off the lab's result. Nothing here needs a refit. */

import { count, number } from "../../widgets/format.js";
import { paletteOf } from "../../widgets/palette.js";

/**
 * @import { View } from "../forest.js"
 * @import { Shades } from "../../widgets/heat.js"
 *
 * @typedef {object} Errors
 * @property {Int32Array} trees @property {Float64Array} oob @property {Float64Array | null} test
 * @property {Float64Array} voters the trees that have left out the average row
 * @property {Int32Array} unscored the rows that no tree has left out
 *
 * @typedef {object} PickedPoint
 * @property {number} row @property {Int32Array} copies in each tree's bag
 * @property {Float64Array | Int32Array} said by each tree
 * @property {Int32Array} voters @property {Shades} verdict of the trees that left it out
 *
 * @typedef {object} Opened
 * @property {number} number from 0 @property {import("../../widgets/subtree.js").TreePicture} tree
 * @property {number} leaves @property {number | null} drawnDepth
 * @property {Int32Array} counts @property {number} leftOut @property {number} leftOutShare
 *
 * @typedef {object} Result Series have an entry after the first tree, the second, and so on.
 * @property {import("../../widgets/partition.js").Scene} scene
 * @property {Shades[]} alone @property {Shades[]} average
 * @property {number} m @property {Errors} errors @property {PickedPoint} point
 * @property {{ columns: Int32Array, tallies: Int32Array[] }} roots
 * @property {Opened | null} opened
 * @property {{ error: number, pruned_error: number, pruned_leaves: number }} [single]
 * @property {{ m: Int32Array, isComplete: boolean, oob: Float64Array[], test: Float64Array[] | null }} [sweep]
 */

/** Return how many trees are in the average on show. @param {View} view */
export const treesShown = ({ result, settings }) => Math.min(settings.trees, result.average.length);

/** Return the errors that one tree's are fairly compared with, and their name. @param {View} view */
export const judged = ({ result: { errors } }) => ({
  name: errors.test ? "test error" : "estimated error",
  curve: errors.test ?? errors.oob,
});

/** Return the numbers, from 0, of the trees on show that left out the picked row. @param {View} view */
export function strangers(view) {
  const { copies } = view.result.point;
  return Array.from({ length: treesShown(view) }, (_, tree) => tree).filter(
    (tree) => !copies[tree],
  );
}

/** Say which trees left out the picked row, and what they make of it. @param {View} view */
export function verdictOnPoint(view) {
  const { scene, point } = view.result;
  const n = treesShown(view);
  const voters = point.voters[n - 1];
  if (!voters)
    return `Row ${point.row + 1} is in every bag so far, so it has no out-of-bag prediction.`;
  const { text } = paletteOf(scene.response);
  const verdict = text(point.verdict.value[n - 1], point.verdict.share?.[n - 1]);
  return `Row ${point.row + 1} was left out by ${voters} of ${count(n, "tree")}. Their
    average is ${verdict}; the observed value is
    ${text(scene.points.value[point.row])}.`;
}

/** Return the lowest error against m, and bagging's, once every m has been tried. @param {View} view */
export function readSweep(view) {
  const { sweep } = view.result;
  if (!sweep?.isComplete) return null;
  const errors = (sweep.test ?? sweep.oob)[treesShown(view) - 1];
  const best = errors.reduce((lowest, error, i) => (error <= errors[lowest] ? i : lowest), 0);
  const bagging = errors[errors.length - 1];
  return {
    m: sweep.m[best],
    isClear: errors[best] < 0.98 * bagging,
    lowest: number(errors[best]),
    bagging: number(bagging),
  };
}
