/** The growing lab's result, and the words for what is in it. */

import { count, number, percent } from "../../widgets/format.js";

/**
 * @import { View } from "../grow.js"
 *
 * @typedef {object} Placed A cut on a node's podium.
 * @property {string} text @property {string} rule as a move spells it
 * @property {number} column @property {number} gain
 * @property {number} margin by which it trails the best @property {number} marginShare
 * @property {boolean} isMade
 *
 * @typedef {object} Curve One predictor's gain at each of its cuts.
 * @property {"number" | "levels" | "subsets"} kind
 * @property {number} column @property {string} name @property {boolean} isDate
 * @property {Float64Array} x @property {Float64Array} gain @property {number | null} best
 * @property {string[]} [rules] @property {string[]} [texts] for each cut of a category
 * @property {string[]} [levels] in order of mean @property {Float64Array} [means]
 * @property {string | null} [shareOf] the class whose share the means are
 *
 * @typedef {object} Contest
 * @property {number} node @property {number} cuts how many were allowed
 * @property {Placed | null} best @property {Placed | null} nextBest @property {Placed | null} rival
 * @property {Placed | null} challenger the rival, or failing that the next best cut
 * @property {Curve[]} curves best first @property {number} focus the curve drawn large
 *
 * @typedef {object} Race The impurity left after 0, 1, 2, … splits.
 * @property {Float64Array} mine @property {Float64Array} greedy
 * @property {number} greedyLeaves @property {number} lead @property {number} explained
 *
 * @typedef {{ fact: string, question: string, isYes: boolean }} Reason
 *
 * @typedef {object} Stage The tree on show.
 * @property {import("../../widgets/subtree.js").TreePicture} tree
 * @property {string[]} paths each node's name in a link
 * @property {number[]} order the splits, as they were made
 * @property {Float64Array} gain of each node's split, made or still to come
 * @property {string[]} stop why each leaf is one
 * @property {number | null} next @property {boolean} canGrow
 * @property {number[]} byHand @property {number[]} nearTies
 * @property {number[]} fitNoise @property {number[]} fitTruth splits judged by a simulated truth
 * @property {number[]} failedCuts positions among the moves
 * @property {Contest} contest @property {Race} race
 * @property {{ row: number, leaf: number, reasons: Reason[] } | null} followed
 *
 * @typedef {{ scene: import("../../widgets/partition.js").Scene, stage: Stage | null }} Result
 */

/** Return the name of what splits lower. @param {View} view */
export const impurityName = ({ dataset }) => (dataset.isClasses ? "Gini total" : "RSS");

/** Return the question that a split asks. @param {Stage} stage @param {number} node */
export const questionAt = ({ tree }, node) => tree.condition[tree.left[node]];

/** Return why a leaf is one: captions from long to short, and a sentence. @param {View} view @param {Stage} stage @param {number} leaf */
export function whyStopped({ settings, dataset, result }, stage, leaf) {
  const rows = (/** @type {number} */ n) => count(n, result.scene.unit);
  const gain = stage.gain[leaf] ? `; its split would gain ${number(stage.gain[leaf])}` : "";
  /** @type {Record<string, [string[], string]>} */
  const words = {
    pure: [["pure"], `stopped: pure, with one ${dataset.isClasses ? "class" : "response"} only`],
    depth: [["depth limit", "deep"], `stopped: at the depth limit, ${settings.depth}`],
    min_split: [["too few", "few"], `stopped: fewer than ${rows(settings.min_split)}`],
    min_leaf: [["too few", "few"], `stopped: too few for two leaves of ${rows(settings.min_leaf)}`],
    no_cut: [["no cut"], "stopped: no allowed cut parts its rows"],
    no_gain: [["no gain", "flat"], "stopped: no single split gains anything"],
    min_gain: [
      ["small gain", "weak"],
      `stopped: its best gain is under ${settings.min_gain}% of the root's impurity`,
    ],
    waiting:
      leaf === stage.next ? [["next"], `next to be split${gain}`] : [[], `waiting its turn${gain}`],
  };
  const [captions, sentence] = words[stage.stop[leaf]];
  return { captions, sentence };
}

/** Return how far a cut trails the best. @param {Placed} cut */
export const trailing = ({ marginShare }) =>
  percent(marginShare, marginShare < 0.001 && marginShare > 0 ? 2 : marginShare < 0.1 ? 1 : 0);

/** Return how the tree on show stands against greedy's. @param {View} view @param {Stage} stage */
export function verdict(view, { race, order, byHand }) {
  const [name, leaves] = [impurityName(view), order.length + 1];
  const [mine, greedy] = [race.mine[leaves - 1], race.greedy[race.greedyLeaves - 1]];
  if (!byHand.length) {
    const fall = order.length ? `, ${percent(race.explained)} below the root's` : "";
    return `${name} is ${number(mine)} at ${count(leaves, "leaf")}${fall}.`;
  }
  const outcome = race.lead > 0 ? "You lead" : race.lead < 0 ? "Greedy leads" : "A draw";
  const short = race.greedyLeaves < leaves ? `, which stops at ${race.greedyLeaves}` : "";
  return `${outcome} at ${count(leaves, "leaf")}: your ${name} is ${number(mine, 4)} against ${number(greedy, 4)} for greedy${short}.`;
}
