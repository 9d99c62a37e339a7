/** The comparison's lesson. */

import { count, whole } from "../../widgets/format.js";
import { errorText } from "../shared/errors.js";
import { bestOf, fullName, isSingle } from "./reading.js";

/**
 * @import { Settings } from "../compare.js"
 * @import { Result, Row, View } from "./reading.js"
 */

/** Return a step's text: a preamble, then a finding once every method has had a turn. @param {string} preamble @param {(view: View) => string} finding */
const told = (preamble, finding) => (/** @type {View} */ view) =>
  `${preamble} ${view.result.nSamples ? finding(view) : ""}`;

/** @param {View} view @param {Row} row */
const scored = (view, row) => `${errorText(view, row.error)} for “${fullName(view.result, row)}”`;

/** Return the linear model, the tree and the best ensemble. @param {View} view */
function contenders({ result }) {
  const [line, tree] = result.rows;
  return { line, tree, ensemble: bestOf(result, (row) => !isSingle(row)) };
}

/** Say what further trees did to one ensemble after its lowest error. @param {View} view @param {string} key */
function afterLowest(view, key) {
  const [{ name, x, y, lowest }] = view.result.curves.filter((curve) => curve.key === key);
  const [least, last] = [y[lowest ?? 0], y[y.length - 1]];
  return last > 1.05 * least
    ? `“${name}” is best with ${count(x[lowest ?? 0], "tree")}, ${errorText(view, least)}, and ends at ${errorText(view, last)}`
    : `“${name}” ends at ${errorText(view, last)}, at or near its best`;
}

/** @type {import("../shared/lab.js").Step<Settings, Result>[]} */
export const steps = [
  {
    action: "Find the winner in the table.",
    text: told(
      "Every method learns from the same rows and is tested on the same unseen ones.",
      (view) => {
        const { floor } = view.result;
        const limit =
          floor === null
            ? ""
            : ` Even the truth scores ${errorText(view, floor)}, the noise floor.`;
        return `The lowest error is ${scored(view, bestOf(view.result))}, against
        ${errorText(view, contenders(view).tree.error)} for one pruned tree.${limit}`;
      },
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
    text: told("One sample can flatter a method.", (view) => {
      const { result } = view;
      const best = bestOf(result);

      const spread =
        best.spread === null ? "" : ` (standard deviation ${errorText(view, best.spread, 2)})`;
      return `The lowest mean is ${scored(view, best)}${spread}; it won ${best.wins} of
        ${count(result.nSamples, "sample")}. 
        ${view.settings.effort < 100 ? "Using fewer trees is quick, but hard on slow learners." : ""}`;
    }),
  },
  {
    action: "Choose a model that can explain a refusal.",
    set: { data: "loans", effort: 20, method: 2 },
    text: told(
      "A credit decision or a bedside rule needs one readable, validated tree.",
      (view) => {
        const { tree, ensemble } = contenders(view);
        const isDear = Number(tree.error) > 1.15 * Number(ensemble.error);
        return `With ${count(Math.round(tree.leaves ?? 1), "leaf")}, its error is ${errorText(view, tree.error)}; the
        best ensemble's is ${scored(view, ensemble)}. ${isDear ? "Here a readable rule has a price." : "Here a readable rule costs little or nothing."}`;
      },
    ),
  },
  {
    action: "Look at wide data, where only prediction matters.",
    set: { data: "wide", effort: 10 },
    text: told("Ensembles can pool many weak hints.", (view) => {
      const { line, tree, ensemble } = contenders(view);
      const { nPredictors, nTrain } = view.result;
      return `With ${count(nPredictors, "predictor")} and ${whole(nTrain)} rows, error is ${scored(view, ensemble)},
        ${errorText(view, tree.error)} for one tree and ${errorText(view, line.error)} for a linear model:
        ${ensemble.place === 1 ? "an ensemble is the right instrument" : "this time a simpler model is enough"}.`;
    }),
  },
  {
    action: "Now try a smooth sum.",
    set: { data: "plane", effort: 50, method: 1 },
    text: told("Trees build slopes from steps, and stay flat beyond the data.", (view) => {
      const { line, ensemble } = contenders(view);
      const isBeaten = Number(line.place) < Number(ensemble.place);
      return `A linear model's error is ${errorText(view, line.error)}, against ${scored(view, ensemble)}.
        ${isBeaten ? "Smooth relations, sums and extrapolation need something other than trees." : "Trees win on these data, but no method wins everywhere."}`;
    }),
  },
];
