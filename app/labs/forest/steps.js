/** The forest lab's lesson. */

import { html } from "lit";
import { count, fixed, number, percent } from "../../widgets/format.js";
import { judged, readSweep, treesShown, verdictOnPoint } from "./reading.js";

/** @import { Settings, View } from "../forest.js" */

/** Say how one error compares with another. @param {number} error @param {number} other */
function against(error, other) {
  const change = error / other - 1;
  if (!Number.isFinite(change)) return number(error);
  if (Math.abs(change) < 0.02) return `${number(error)}, much the same`;
  return `${number(error)}, ${percent(Math.abs(change))} ${change < 0 ? "lower" : "higher"}`;
}

/** Say what the average on show gains over one tree. @param {View} view */
function gain(view) {
  const { single } = view.result;
  const [n, { name, curve }] = [treesShown(view), judged(view)];
  if (!single) return "";
  return `One tree has ${name} ${number(single.error)}; with ${count(n, "tree")} it is
    ${against(curve[n - 1], single.error)}.`;
}

/** @type {import("../kit/lab.js").Step<Settings, import("./reading.js").Result>[]} */
export const steps = [
  {
    action: "Drag the orange line to add trees, then open one.",
    set: { trees: 3 },
    text: (view) => `Bagging grows each tree on its own bootstrap resample, its bag, and
      averages them, so that their accidents tend to
      cancel. ${gain(view)}`,
  },
  {
    action: "Click any point.",
    set: { look: "point" },
    text: (view) => `A row is out of bag for the trees that never drew it. ${verdictOnPoint(view)}
      Scoring every row this way gives the out-of-bag error, with no test set.`,
  },
  {
    action: "Drag the line between few trees and many.",
    set: { data: "friedman", trees: 5 },
    text(view) {
      const { oob, test, voters } = view.result.errors;
      const i = treesShown(view) - 1;
      const compared = test
        ? `Here it is ${number(oob[i])}, against a test error of ${number(test[i])}.`
        : `Here it is ${number(oob[i])}.`;
      return `Of B trees, about 0.368 B leave a row out: here ${fixed(voters[i], 1)} of ${i + 1}. So
        out-of-bag error judges a smaller forest, and tends to run high while B is small. ${compared}`;
    },
  },
  {
    action: "Raise Depth from 1.",
    set: { data: "curve", depth: 1 },
    text: (
      view,
    ) => `Stumps, trees of one split, usually gain little: they make much the same mistake,
      and averaging cannot remove a shared one. So forests use deep trees. ${gain(view)}`,
  },
  {
    action: "Lower m, then try the Friedman data.",
    set: { data: "correlated", look: "predictors" },
    text(view) {
      const best = readSweep(view);
      const found = best?.isClear
        ? `Here m = ${best.m} beats bagging: ${judged(view).name} ${best.lowest} against ${best.bagging}.`
        : `Here no m clearly beats bagging's ${judged(view).name} of ${best?.bagging}.`;
      return `A random forest lets each split choose among only m random predictors; m = all is bagging.
        A small m makes the trees less alike, but each one weaker. ${best ? found : ""}`;
    },
  },
  {
    action: "Try the Loans data too.",
    set: { data: "wide", size: 50 },
    text(view) {
      const { single } = view.result;
      const [n, { curve }] = [treesShown(view), judged(view)];
      const found = single
        ? `A pruned tree of ${count(single.pruned_leaves, "leaf")} has error ${number(single.pruned_error)};
          the forest has ${against(curve[n - 1], single.pruned_error)}.`
        : "";
      return html`${found} Forests suit prediction and wide data. Use one readable tree for credit
        decisions, and ${view.link("a line", "shapes")} for sums or extrapolation.`;
    },
  },
];
