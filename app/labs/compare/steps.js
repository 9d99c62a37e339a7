/** The comparison's lesson. */

import { count, whole } from "../../widgets/format.js";
import { errorText } from "../kit/errors.js";
import { baselineGuess, fullName, isSingle, winnersOf } from "./reading.js";

/**
 * @import { Settings } from "../compare.js"
 * @import { Result, Row, View } from "./reading.js"
 */

/** Return a step's text: a preamble, then a finding once every method has had a turn. @param {string} preamble @param {(view: View) => string} finding */
const told = (preamble, finding) => (/** @type {View} */ view) =>
  `${preamble} ${view.result.nSamples ? finding(view) : ""}`;

/** @param {View} view @param {Row} row */
const scored = (view, row) => `${errorText(view, row.error)} for “${fullName(view.result, row)}”`;

/** Return the baseline, the linear model, the tree and the best ensemble. @param {View} view */
function contenders({ result }) {
  const [baseline, line, tree, ...ensembles] = result.rows;
  return { baseline, line, tree, ensemble: ensembles.reduce((a, b) => (beats(b, a) ? b : a)) };
}

/**
 * @param {Row} row
 * @param {Row} other
 */
const beats = (row, other) => Number(row.place) < Number(other.place);

/**
 * Return the lowest error, and who has it.
 * @param {View} view
 */
function lowestError(view) {
  const [first, ...others] = winnersOf(view.result);
  return `${scored(view, first)}${others.length ? `, tied with ${count(others.length, "other")}` : ""}`;
}

/**
 * Return a finding that gives way to a plainer one when no method has a star.
 * @param {(view: View) => string} finding
 */
const givenWinner = (finding) => (/** @type {View} */ view) =>
  winnersOf(view.result).length
    ? finding(view)
    : `No method beats the baseline, which ignores the predictors: always predicting the
      ${baselineGuess(view)} has an error of ${errorText(view, contenders(view).baseline.error)}.`;

/** @param {View} view */
function winnerFinding(view) {
  const { baseline, tree } = contenders(view);
  const { floor } = view.result;
  const limit =
    floor === null ? "" : ` Even the truth scores ${errorText(view, floor)}, the noise floor.`;
  return `The lowest error is ${lowestError(view)}, against ${errorText(view, tree.error)} for one pruned
    tree and ${errorText(view, baseline.error)} for ignoring the predictors.${limit}`;
}

/** @param {View} view */
function rankingFinding(view) {
  const [best, ...tied] = winnersOf(view.result);
  const spread =
    best.spread === null || tied.length
      ? ""
      : ` (standard deviation ${errorText(view, best.spread, 2)})`;
  return `The lowest mean is ${lowestError(view)}${spread}; it won ${best.wins} of
    ${count(view.result.nSamples, "sample")}.
    ${view.settings.effort < 100 ? "Using fewer trees is quick, but hard on slow learners." : ""}`;
}

/** @param {View} view */
function readableFinding(view) {
  const { baseline, tree, ensemble } = contenders(view);
  const isDear = beats(ensemble, tree) && Number(tree.error) > 1.15 * Number(ensemble.error);
  const price = `Here a readable rule ${isDear ? "has a price" : "costs little or nothing"}.`;
  return `With ${count(Math.round(tree.leaves ?? 1), "leaf")}, its error is ${errorText(view, tree.error)}; the
    best ensemble's is ${scored(view, ensemble)}.
    ${beats(tree, baseline) ? price : "This tree does no better than ignoring the predictors."}`;
}

/** @param {View} view */
function wideFinding(view) {
  const { line, tree, ensemble } = contenders(view);
  const { nPredictors, nTrain } = view.result;
  const isSimpleEnough = winnersOf(view.result).some(isSingle);
  return `With ${count(nPredictors, "predictor")} and ${whole(nTrain)} rows, error is ${scored(view, ensemble)},
    ${errorText(view, tree.error)} for one tree and ${errorText(view, line.error)} for a linear model:
    ${isSimpleEnough ? "this time a simpler model is enough" : "an ensemble is the right instrument"}.`;
}

/** @param {View} view */
function smoothFinding(view) {
  const { line, tree, ensemble } = contenders(view);
  const trees = beats(tree, ensemble) ? tree : ensemble;
  const moral = beats(line, trees)
    ? "Smooth relations, sums and extrapolation need something other than trees."
    : `${beats(trees, line) ? "Trees win" : "They tie"} on these data, but no method wins everywhere.`;
  return `A linear model's error is ${errorText(view, line.error)}, against ${scored(view, trees)}. ${moral}`;
}

/** Say what further trees did to one ensemble after its lowest error. @param {View} view @param {string} key */
function afterLowest(view, key) {
  const [{ name, x, y, lowest }] = view.result.curves.filter((curve) => curve.key === key);
  const [least, last] = [y[lowest ?? 0], y[y.length - 1]];
  return last > 1.05 * least
    ? `“${name}” is best with ${count(x[lowest ?? 0], "tree")}, ${errorText(view, least)}, and ends at ${errorText(view, last)}`
    : `“${name}” ends at ${errorText(view, last)}, at or near its best`;
}

/** @type {import("../kit/lab.js").Step<Settings, Result>[]} */
export const steps = [
  {
    action: "Find the winner in the table.",
    text: told(
      "Every method learns from the same rows and is tested on the same unseen ones.",
      givenWinner(winnerFinding),
    ),
  },
  {
    action: "Drag the orange line, and hover over the curves.",
    set: { trees: 30 },
    text: told(
      "An average settles as trees are added; boosting can overfit.",
      (view) =>
        `${afterLowest(view, "bagging")}. ${afterLowest(view, "fast")}. ${afterLowest(view, "slow")}.`,
    ),
  },
  {
    action: "Check the ranking on further samples.",
    set: { samples: 5, effort: 20 },
    text: told("One sample can flatter a method.", givenWinner(rankingFinding)),
  },
  {
    action: "Choose a model that can explain a refusal.",
    set: { data: "loans", effort: 20, method: 2 },
    text: told(
      "A credit decision or a bedside rule needs one readable, validated tree.",
      givenWinner(readableFinding),
    ),
  },
  {
    action: "Look at wide data, where only prediction matters.",
    set: { data: "wide", effort: 10 },
    text: told("Ensembles can pool many weak hints.", givenWinner(wideFinding)),
  },
  {
    action: "Now try a smooth sum.",
    set: { data: "plane", effort: 50, method: 1 },
    text: told(
      "Trees build slopes from steps, and stay flat beyond the data.",
      givenWinner(smoothFinding),
    ),
  },
];
