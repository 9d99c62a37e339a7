/** The impurity lab's lesson. */

import { count, percent, plural } from "../../widgets/format.js";
import { preference, TEXTBOOK, written } from "./measures.js";

/**
 * @import { Settings, View } from "../impurity.js"
 * @import { Splits, Trees } from "./measures.js"
 */

/** Return the text of a step about the two splits. @param {(splits: Splits) => string} text */
const aboutSplits =
  (text) =>
  (/** @type {View} */ { result: { splits } }) => {
    if (!splits) return "First set “Compare” back to “Two splits”.";
    return splits.node.some(Boolean)
      ? text(splits)
      : "The node is empty: press “Reset the counts”.";
  };

/** Return the text of a step about the three trees. @param {(trees: Trees) => string} text */
const aboutTrees =
  (text) =>
  (/** @type {View} */ { result: { trees } }) =>
    trees ? text(trees) : "First set “Compare” back to “Whole trees”.";

/** @param {Splits} splits */
function contest({ verdicts: [error, gini, entropy], leaves }) {
  const scores = (/** @type {typeof error} */ { after }) =>
    Array.from(after, written).join(" and ");
  const errorSays =
    error.winner === null ? "cannot tell them apart" : `prefers ${preference(error)}`;
  const isPure = (/** @type {Float64Array} */ [a, b]) => !a !== !b;
  const hasPureLeaf = gini.winner !== null && leaves[gini.winner].some(isPure);
  return `The error rate scores the splits ${scores(error)}, so it ${errorSays}. Gini (${scores(gini)})
    prefers ${preference(gini)}${hasPureLeaf ? ", whose pure leaf needs no more work" : ""}. Entropy
    (${scores(entropy)}) ${entropy.winner === gini.winner ? "agrees" : `prefers ${preference(entropy)}`}.`;
}

/** @type {import("../kit/lab.js").Step<Settings, import("./measures.js").Result>[]} */
export const steps = [
  {
    action: "Change the count of class B.",
    set: { show: "splits", chords: "none", ...TEXTBOOK },
    text: aboutSplits(
      ({ nodeShare, verdicts: [error] }) =>
        `A node is a group of points; it predicts its commonest class. This one is ${percent(nodeShare)} B,
        so its error rate, the share predicted wrongly, is ${written(error.before)}. Gini and entropy also
        measure impurity: 0 for a pure node of one class, highest for an even mix.`,
    ),
  },
  {
    action: "Drag the sliders of split 1.",
    set: { show: "splits", chords: "first", ...TEXTBOOK },
    text: aboutSplits(
      ({ verdicts: [, gini] }) =>
        `Its two leaves are two marks on each curve. The split's score lies on the chord, the straight line
        between them, right below the node. The thick bar down to the chord is the gain: for Gini,
        ${written(gini.before)} − ${written(gini.after[0])} = ${written(gini.gain[0])}.`,
    ),
  },
  {
    action: "Compare the two splits under Scores.",
    set: { show: "splits", chords: "both", ...TEXTBOOK },
    text: aboutSplits(contest),
  },
  {
    action: "Send some B left in split 2.",
    set: { show: "splits", chords: "second", ...TEXTBOOK, b: 160, left_b2: 0 },
    text: aboutSplits(({ verdicts: [error, gini] }) => {
      const why = error.gain[1]
        ? "The error rate gains only when, as now, the leaves favour different classes."
        : "Unless the leaves favour different classes, the chord lies along a straight side of the error rate.";
      return `The error rate gains ${written(error.gain[1])}, and Gini ${written(gini.gain[1])}. ${why}
        Gini and entropy bend everywhere, so they reward any difference in the leaves' mix.`;
    }),
  },
  {
    action: "Raise the greatest depth.",
    set: { show: "trees", depth: 4 },
    text: aboutTrees(({ grown: [error, gini, entropy] }) => {
      const stuck = error.stuck.length
        ? `with ${error.stuck.length} stuck: still mixed, but no single cut lowers the error, so growth stops there`
        : "and so far it has not got stuck at a mixed leaf where no single cut lowers the error";
      return `Each tree is grown by one measure. The error rate makes ${count(error.leaves, "leaf")}, ${stuck}.
        Gini makes ${gini.leaves} and entropy ${entropy.leaves}.`;
    }),
  },
  {
    action: "Compare training with test error.",
    set: { show: "trees", depth: 8 },
    text: aboutTrees(({ scene, agreement, grown: [, { train, test }] }) => {
      const rows = plural(scene.unit);
      const testing =
        test === null
          ? "; hold some out, under More, to test it"
          : ` and ${percent(test, 1)} of fresh test ones`;
      return `Gini and entropy agree on ${percent(agreement)} of predictions. Gini's tree gets
        ${percent(train, 1)} of its own training ${rows} wrong${testing}. Growing on can fit mere noise:
        the next lab cuts back.`;
    }),
  },
];
