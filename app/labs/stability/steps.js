/** The stability lab's lesson. */

import { count, percent, plural, whole } from "../../widgets/format.js";
import { subtreeOf } from "../../widgets/subtree.js";
import { movementText, openTree, ruleAt, thresholdText } from "./reading.js";

/** @import { Settings, View } from "../stability.js" */

/** Say how firm the choice of the first predictor is. @param {View} view */
function contest({ result: { roots, grown, scene } }) {
  const [first, second] = roots;
  if (!first) return "No resample splits at all.";
  if (scene.columns.length === 1) return `Only ${first.name} can be split, but where?`;
  const rival = second ? `, and ${second.name} in ${whole(second.count)}` : "";
  return `The first predictor is ${first.share >= 0.95 ? "firm" : "loose"}: ${first.name} in
    ${whole(first.count)} of ${whole(grown)}${rival}.`;
}

/** Say how firm its threshold is. @param {View} view */
function cutting({ result: { roots } }) {
  const [root] = roots;
  if (!root) return "";
  const { thresholds, rules, name } = root;
  if (!thresholds || rules[0].share >= 0.5) {
    return `The first split is ${rules[0].text} in ${percent(rules[0].share)}.`;
  }
  const [low, high] = [thresholds.low, thresholds.high].map((end) => thresholdText(root, end));
  return `Thresholds on ${name} run from ${low} to ${high}, ${percent(thresholds.shareOfRange)} of its range.`;
}

/** @type {import("../kit/lab.js").Step<Settings, import("./reading.js").Result>[]} */
export const steps = [
  {
    action: "Raise Resamples, and watch the tally.",
    text: (view) =>
      `Each bootstrap resample stands in for another sample of ${plural(view.result.scene.unit)}, and
        grows its own tree. ${contest(view)} ${cutting(view)}`,
  },
  {
    action: "Point at the splits of the original tree.",
    set: { opened: 0 },
    text({ result: { tree, survival } }) {
      const { splits } = subtreeOf(tree);
      const meaning = `A split survives if a resample’s tree makes nearly the same two groups with the
        same predictor.`;
      if (!splits.length) return `${meaning} This tree has no split.`;
      const [weakest] = splits.toSorted((a, b) => survival[a] - survival[b]);
      const frailest = weakest
        ? `the frailest, ${ruleAt(tree, weakest)}, in ${percent(survival[weakest])}`
        : "no split does worse";
      return `${meaning} The first split survives in ${percent(survival[0])}; ${frailest}. On the map,
        cuts that recur pile up into dark lines.`;
    },
  },
  {
    action: "Open some trees in the gallery.",
    set: { opened: 1 },
    text(view) {
      const { number, subtree, isRepeat } = openTree(view);
      const moral = `With slightly different luck it would have been your tree, so trust only the parts of
        a tree that keep coming back.`;
      if (!number)
        return "This is the original tree. Each of the others was grown on one resample.";
      return `Resample ${number} makes ${count(subtree.splits.length, "split")}, and shares
        ${subtree.splits.filter(isRepeat).length} (✓) with the original. ${moral}`;
    },
  },
  {
    action: "Try other seeds under More.",
    set: { data: "smooth" },
    text: (view) =>
      `${view.settings.data === "smooth" ? "Here two predictors are about equally strong, and there is no true step to find. " : ""}${contest(view)}
        ${cutting(view)}`,
  },
  {
    action: "Point at the dark and the pale parts of the map.",
    set: { data: "smooth", map: "movement" },
    text(view) {
      const { scene, movement } = view.result;
      const [mean, byChance] = [movement.mean, movement.byChance].map((n) => movementText(view, n));
      const measured = view.dataset.isClasses
        ? `At the average ${scene.unit}, ${mean} of the trees disagree with the majority; guessing would give ${byChance}.`
        : `The average ${scene.unit}’s prediction has a standard deviation (SD) of ${mean} over the resamples,
          against ${byChance} for the response itself.`;
      const moral =
        movement.share < 0.5
          ? "Trees that read differently can still predict much alike."
          : "Here even the predictions are unsteady.";
      return `${measured} ${moral}`;
    },
  },
];
