/** Reading the comparison's result. */

/**
 * @typedef {object} Row A method at one number of trees, averaged over the samples done so far.
 * @property {string} key @property {string} name @property {number} count
 * @property {number[]} errors one for each sample
 * @property {number | null} error @property {number | null} spread
 * @property {[number, number] | null} whisker
 * @property {number | null} outOfBag @property {number | null} leaves
 * @property {number | null} seconds @property {number | null} published
 * @property {number | null} place 1 for the lowest error
 * @property {number} wins
 *
 * @typedef {{ key: string, name: string, x: Int32Array, y: Float64Array, lowest: number | null }} Curve
 *
 * @typedef {object} Result
 * @property {Row[]} rows @property {Curve[]} curves
 * @property {number | null} floor
 * @property {number} nSamples those that every method has finished
 * @property {number} nTrain @property {number} nTest @property {number} nPredictors
 *
 * @typedef {import("../compare.js").View} View
 */

/** Whether a row is of one model, and not of many trees. @param {Row} row */
export const isSingle = ({ key }) => key === "line" || key === "tree";

/** Return a row's name, with its number of trees if another row shares it. @param {Result} result @param {Row} row */
export const fullName = ({ rows }, { key, name, count }) =>
  rows.filter((row) => row.key === key).length > 1
    ? `${name} (${count.toLocaleString("en")})`
    : name;

/** Return the best of the rows measured so far that pass a test. @param {Result} result @param {(row: Row) => boolean} test */
export const bestOf = ({ rows }, test = () => true) =>
  rows.filter((row) => row.place && test(row)).sort((a, b) => Number(a.place) - Number(b.place))[0];

/** Return a curve's error with at most some trees. @param {Curve} curve @param {number} trees */
export const errorAt = ({ x, y }, trees) => y[x.findLastIndex((n) => n <= trees)] ?? null;
