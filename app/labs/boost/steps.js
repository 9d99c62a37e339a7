/** The boosting lab's lesson. */

import { count, number, whole } from "../../widgets/format.js";
import { errorText } from "../kit/errors.js";
import { pinsOf } from "./pins.js";
import { read, soFar, unseenName } from "./reading.js";

/** @import { Settings, View } from "../boost.js" */

/** Say how the lowest errors of the present curve and the pinned ones compare. @param {View} view */
function lows(view) {
  const all = [{ ...view.result.curves.unseen, label: "the present curve" }, ...pinsOf(view)];
  const each = all.map(
    (curve) =>
      `${number(curve.lowest)} at round ${whole(curve.lowestAt)} (${curve.label}${soFar(view, curve)})`,
  );
  return `Lowest ${unseenName(view.result)} error: ${each.join("; ")}.`;
}

/** Return a step's text about the rivals, once they are fitted. @param {(rivals: import("./reading.js").Rivals, view: View) => string} write */
const onRivals = (write) => (/** @type {View} */ view) =>
  view.result.rivals
    ? write(view.result.rivals, view)
    : view.isComplete
      ? "To see boosting's rivals, tick “Show rivals” under More, with some rows held out for testing."
      : "When boosting is done, its best round is tested against one pruned tree and a linear model.";

const CLOSING = { rivals: true, round: null };

/** @type {import("../kit/lab.js").Step<Settings, import("./reading.js").Result>[]} */
export const steps = [
  {
    action: "Press “Add 1 round” a few times.",
    text(view) {
      const { round, place } = read(view);
      const start = view.dataset.isClasses ? "the classes' shares" : "the mean";
      return `Boosting starts from ${start}. Each round fits a small tree to the residuals, what is still
        wrong, and adds only a share of it: the learning rate, λ = ${view.settings.rate}. After
        ${count(round, "round")}, training error is ${number(view.result.curves.train[place])}.`;
    },
  },
  {
    action: "Drag the orange line to the last round.",
    set: { round: null },
    text(view) {
      const { curves } = view.result;
      const { x, train, cv, best } = curves;
      const last = x.length - 1;
      const training = `Training error goes to ${number(train[last])}${soFar(view, curves)}`;
      if (!cv) return `${training}, but one row cannot show whether the fit is any good.`;
      const lowest = cv[x.indexOf(best)];
      const after = curves.hasDiverged
        ? "the rate is too high"
        : cv[last] > 1.02 * lowest
          ? "later trees learn noise, so unlike a forest, boosting must be told when to stop"
          : "here later trees have done no real harm yet, but only CV could tell you so";
      return `${training}. CV error is lowest at round ${whole(best)}, ${number(lowest)}, and ends at
        ${number(cv[last])}: ${after}.`;
    },
  },
  {
    action: "Change λ or the size, and pin each curve.",
    set: { pins: "1d2_0.01d2", round: null },
    text: (view) =>
      `Small steps need more rounds, but let no one tree's mistakes count for much. ${lows(view)}`,
  },
  {
    action: "Pick a model to explain a refusal.",
    set: { ...CLOSING, data: "loans", rounds: 200 },
    text: onRivals(({ boosting, tree, trees, leaves }, view) => {
      const price = tree > 1.15 * boosting ? "even at this price" : "which here is cheap";
      const loss = view.dataset.isClasses
        ? "Classes are boosted by log loss, a fine for misplaced confidence. "
        : "";
      return `${loss}Test error is ${errorText(view, boosting)} with ${count(trees, "tree")} and
        ${errorText(view, tree)} with one of ${count(leaves, "leaf")}. Credit and bedside rules need one readable, validated tree, ${price}.`;
    }),
  },
  {
    action: "Compare the rivals on wide data.",
    set: { ...CLOSING, data: "wide", size: 1, rounds: 200 },
    text: onRivals(({ boosting, tree, line }, view) => {
      const verdict = boosting < Math.min(tree, line) ? "as here" : "though not on this sample";
      return `With ${count(view.dataset.predictors, "predictor")}, test error is ${errorText(view, boosting)} for
        boosting, ${errorText(view, tree)} for one tree and ${errorText(view, line)} for a linear model. When only
        prediction matters, or predictors outnumber rows, an ensemble is usually the right instrument, ${verdict}.`;
    }),
  },
  {
    action: "Change the size to beat the line.",
    set: { ...CLOSING, data: "plane", size: 1, rounds: 1000 },
    text: onRivals(({ boosting, line }, view) => {
      const verdict =
        line < boosting
          ? "smooth sums and extrapolation need"
          : "trees win here, but smooth sums need";
      return `Stumps (one split) add up separate effects; deeper trees mix them. Both build steps. Test error is
        ${errorText(view, boosting)}, the line's ${errorText(view, line)}: ${verdict} another tool.`;
    }),
  },
];
