/** Reading the comparison's result. */

/**
 * @typedef {object} Row A method at one number of trees, averaged over the finished samples.
 * @property {string} key @property {string} name @property {number} count
 * @property {number[]} errors one for each sample
 * @property {number | null} error @property {number | null} spread
 * @property {[number, number] | null} whisker
 * @property {number | null} outOfBag @property {number | null} leaves
 * @property {number | null} seconds @property {number | null} published
 * @property {number | null} place 1 for the lowest error, shared by ties; null until a sample is finished
 * @property {boolean} isWinner whether it has the lowest error and beats the baseline
 * @property {number} wins
 *
 * @typedef {{ key: string, name: string, x: Int32Array, y: Float64Array, lowest: number | null }} Curve
 *
 * @typedef {object} Result
 * @property {Row[]} rows the baseline, the linear model, the tree, and then the ensembles
 * @property {Curve[]} curves
 * @property {number | null} floor
 * @property {number} nSamples those that every method has finished
 * @property {number} nTrain @property {number} nTest @property {number} nPredictors
 *
 * @typedef {import("../compare.js").View} View
 */

/** Whether a row is of one model, and not of many trees. @param {Row} row */
export const isSingle = ({ key }) => ["baseline", "line", "tree"].includes(key);

/** Return a row's name, with its number of trees if another row shares it. @param {Result} result @param {Row} row */
export const fullName = ({ rows }, { key, name, count }) =>
  rows.filter((row) => row.key === key).length > 1
    ? `${name} (${count.toLocaleString("en")})`
    : name;

/**
 * Return the rows that have a star: none if the baseline is unbeaten, and several if they tie.
 * @param {Result} result
 */
export const winnersOf = ({ rows }) => rows.filter((row) => row.isWinner);

/**
 * Return what the baseline predicts for every row.
 * @param {View} view
 */
export const baselineGuess = ({ dataset }) => (dataset.isClasses ? "commonest class" : "mean");

/** Return a curve's error with at most some trees. @param {Curve} curve @param {number} trees */
export const errorAt = ({ x, y }, trees) => y[x.findLastIndex((n) => n <= trees)] ?? null;
