/** What the panels say of the leaves, and of the race with greedy. */

import { count, number, percent } from "../../widgets/format.js";

/** @import { Stage, View } from "#generated/labs/grow.js" */

/**
 * Return why a leaf is one: a sentence, and captions from long to short.
 * @param {View} view
 * @param {Stage} stage
 * @param {number} leaf
 */
export function whyStopped({ settings, dataset, result }, stage, leaf) {
  const rows = (/** @type {number} */ n) => count(n, result.scene.unit);
  const gain = stage.gain[leaf] ? `; its split would gain ${number(stage.gain[leaf])}` : "";
  const [smallest, least] = [
    rows(settings.min_leaf),
    `${settings.min_gain}% of the root's impurity`,
  ];
  /** @type {Record<string, string[]>} */
  const words = {
    pure: [`stopped: pure, with one ${dataset.isClasses ? "class" : "response"} only`, "pure"],
    max_depth: [`stopped: at the depth limit, ${settings.depth}`, "depth limit", "deep"],
    min_samples_split: [`stopped: fewer than ${rows(settings.min_split)}`, "too few", "few"],
    min_samples_leaf: [`stopped: too few for two leaves of ${smallest}`, "too few", "few"],
    no_cut: ["stopped: no allowed cut parts its rows", "no cut"],
    no_gain: ["stopped: no single split gains anything", "no gain", "flat"],
    min_impurity_decrease: [`stopped: its best gain is under ${least}`, "small gain", "weak"],
    max_leaf_nodes:
      leaf === stage.next
        ? [`next to be split${gain}`, "splits next", "next"]
        : [`waiting its turn${gain}`],
  };
  const [sentence, ...captions] = words[stage.stop[leaf]];
  return { captions, sentence };
}

/**
 * Return how the tree on screen stands against greedy's.
 * @param {View} view
 * @param {Stage} stage
 */
export function standing({ facts: { measure, race, explained } }, { impurity, greedyImpurity }) {
  const [leaves, greedyLeaves] = [
    impurity.length,
    Math.min(impurity.length, greedyImpurity.length),
  ];
  const [mine, greedy] = [impurity[leaves - 1], greedyImpurity[greedyLeaves - 1]];
  const fall = leaves > 1 ? `, ${percent(explained ?? 0)} below the root's` : "";
  if (!race) return `${measure} is ${number(mine)} at ${count(leaves, "leaf")}${fall}.`;
  const outcome = { ahead: "You lead", behind: "Greedy leads", level: "A draw" }[race];
  const short = greedyLeaves < leaves ? `, which stops at ${greedyLeaves}` : "";
  return `${outcome} at ${count(leaves, "leaf")}: your ${measure} is ${number(mine, 4)} against ${number(greedy, 4)} for greedy${short}.`;
}
