/** AdaBoost's picture of one round: the weights that its tree learned from. */

import { number, percent, whole } from "../../widgets/format.js";
import { legend } from "../../widgets/legend.js";
import { partition, regionsChart } from "../../widgets/partition.js";
import { points } from "../../widgets/points.js";
import { subtreeOf } from "../../widgets/subtree.js";
import { linkingOf } from "../kit/linking.js";
import { drawnRows, drawnScene, roundShown, someRowsNote } from "./shown.js";

/** @import { AdaBoostFrame, View } from "#generated/labs/boost.js" */

/**
 * @param {View} view
 * @param {AdaBoostFrame} frame
 */
export function weightsPanel(view, { weights, heaviestTenth, tree, error, say }) {
  const { round } = roundShown(view);
  const [scene, subtree] = [drawnScene(view.result), subtreeOf(tree)];
  const more = (/** @type {number} */ row) => [`${number(weights[row], 2)} × an equal weight`];
  const rows = drawnRows(view.result, points({ scene, weights, more }));
  return {
    id: "weights",
    title: `Weights for tree ${whole(round)}`,
    tab: "Weights",
    note: legend(scene.response),
    height: 24,
    body: someRowsNote(view.result),
    figure: partition(scene, {
      description: `Each dot's area is its weight. The heaviest tenth carry ${percent(heaviestTenth)}. Tree ${whole(round)} gets ${percent(error, 1)} of the weight wrong, so its say is ${number(say)}.`,
      ...regionsChart(scene, subtree, linkingOf(view, `round ${round}`), rows),
    }),
  };
}
