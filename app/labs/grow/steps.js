/** The growing lab's lesson. */

import { count, number, plural } from "../../widgets/format.js";
import { paletteOf } from "../../widgets/palette.js";
import { impurityName, questionAt, trailing, verdict } from "./reading.js";

/**
 * @import { Settings, View } from "../grow.js"
 * @import { Stage } from "./reading.js"
 */

const NO_CONTEST = "This node allows no cut, so select another.";

/** @param {View} view @param {Stage} stage */
function stepping(view, stage) {
  const { order, gain, byHand } = stage;
  const last = order.at(-1);
  const measure = view.dataset.isClasses
    ? "class mixing (the Gini total)"
    : "the residual sum of squares (RSS)";
  const latest =
    last === undefined
      ? "No split is made yet."
      : `Split ${order.length}${byHand.includes(last) ? ", yours" : ""}, ${questionAt(stage, last)}, gains ${number(gain[last])}.`;
  return `Each box is a node, from the root at the top to the leaves. Growth is greedy: each
    step makes the one cut, in any leaf, that lowers ${measure} most, and never looks ahead. ${latest}`;
}

/** @param {View} _ @param {Stage} stage */
function contested(_, { contest: { best, challenger, rival, cuts }, nearTies }) {
  if (!best) return NO_CONTEST;
  const second = challenger
    ? `The runner-up, ${rival ? "the best on another predictor" : "the next best cut"}, is ${challenger.text}, ${trailing(challenger)} behind.`
    : "It has no runner-up.";
  return `Of ${count(cuts, "cut")} here, ${best.text} gains most. ${second} A runner-up within 5% is a near-tie
    (≈); this tree has ${nearTies.length || "none"}.`;
}

/** @param {View} view @param {Stage} stage */
function rebuilt(view, stage) {
  const { best, challenger } = stage.contest;
  if (stage.byHand.length) {
    return `Every split below yours (★) was chosen afresh from new groups of rows, so one changed choice
      can give a very different tree. ${verdict(view, stage)} Undo goes back.`;
  }
  if (!best || !challenger) return "This node has no runner-up, so select another.";
  const luck = challenger.marginShare < 0.25 ? " Another sample might well reverse them." : "";
  return `Here ${challenger.text} gains ${number(challenger.gain)} against ${number(best.gain)} for ${best.text}.${luck}
    Make the loser's cut instead, and watch the subtree, all the nodes below it, rebuild.`;
}

/** @param {View} view @param {Stage} stage */
function racing(view, stage) {
  if (stage.byHand.length)
    return `The best first cut need not lead to the best tree of a given size. ${verdict(view, stage)}`;
  const { greedy } = stage.race;
  const leaves = Math.min(greedy.length, 4);
  const why =
    view.settings.data === "xor"
      ? "A cut through the middle gains almost nothing alone, so greedy seldom picks it, though it sets up two large gains."
      : "A cut that gains little alone may set up large gains, which greedy cannot foresee.";
  return `${why} With ${count(leaves, "leaf")}, greedy's ${impurityName(view)} is ${number(greedy[leaves - 1])}. Can you beat it?`;
}

/** @param {View} _ @param {Stage} stage */
function stopping(_, stage) {
  const { fitNoise, fitTruth, order, gain, stop } = stage;
  const stopped = stop.filter((why) => why && why !== "waiting").length;
  const rules = `These are stopping rules; depth counts the splits above a leaf. ${stopped} of ${count(order.length + 1, "leaf")} stopped here, each saying why.`;
  if (!fitNoise.length) return `${rules} Further rules are under More.`;
  const found =
    fitTruth.length === 2
      ? `${fitTruth.map((node) => questionAt(stage, node)).join(" and ")} find real changes; `
      : "";
  return `${rules} ${found}${questionAt(stage, fitNoise[0])} gains
    ${number(gain[fitNoise[0]])}, but fits only noise: the simulated truth is flat there.`;
}

/** @param {View} view @param {Stage} stage */
function following({ result: { scene } }, stage) {
  const { followed, tree } = stage;
  const { text } = paletteOf(scene.response);
  const way = followed
    ? `Row ${followed.row + 1} answers ${count(followed.reasons.length, "question")} to reach “${text(tree.value[followed.leaf])}”.`
    : `The tree explains its prediction for any of the ${plural(scene.unit)} as a few questions.`;
  const levels = stage.contest.curves.some(({ kind }) => kind === "levels")
    ? " A category is cut like a number, once its values, or levels, are in order of mean."
    : "";
  return `${way}${levels} Now try moving, adding and deleting points.`;
}

/** @param {string} action @param {(view: View, stage: Stage) => string} say @param {Partial<Settings>} set */
const step = (action, say, set) => ({
  action,
  set: { cuts: "", node: "", ...set },
  text: (/** @type {View} */ view) =>
    view.result.stage
      ? say(view, view.result.stage)
      : "There are no points yet, so add some first.",
});

/** @type {import("../kit/lab.js").Step<Settings, import("./reading.js").Result>[]} */
export const steps = [
  step("Press Step a few times, or Play.", stepping, { splits: 1 }),
  step("Select a node to see its contest.", contested, { splits: 6 }),
  step("Press “Take the runner-up”.", rebuilt, { data: "smooth", splits: 5, node: "root" }),
  step("Cut down the middle, then press Step twice.", racing, {
    data: "xor",
    splits: 0,
    tool: "down",
  }),
  step("Change Depth and Smallest leaf.", stopping, { data: "salary", splits: 20, depth: 2 }),
  step("Click a point to follow it down the tree.", following, {
    data: "loans",
    splits: 4,
    row: 1,
    predictor: "Home",
  }),
];
