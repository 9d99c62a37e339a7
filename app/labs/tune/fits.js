/** The chosen model, over the training rows. */

import { count } from "../../widgets/format.js";
import { surface } from "../../widgets/heat.js";
import { subtreeOf } from "../../widgets/subtree.js";
import { linkingOf } from "../kit/linking.js";
import { partitionPanel, planePanel, slicePoints, treePanel } from "../kit/plane-panel.js";

/** @import { Fit, View } from "#generated/labs/tune.js" */

/**
 * @param {View} view
 * @param {Fit | null} fit none until it is fitted
 * @param {{ id: string, tab: string }} card
 */
export function fitPanel(view, fit, card) {
  const { scene, stopping } = view.result;
  const title = fit?.name ?? "Your model is not fitted yet";
  if (fit?.tree) {
    const subtree = subtreeOf(fit.tree);
    return partitionPanel(view, {
      ...card,
      title: stopping ? `${title}: ${count(fit.nLeaves ?? 0, "leaf")}` : title,
      caption: subtree.leaves.length === fit.nLeaves ? "" : "Only its top levels are drawn.",
      subtree,
      linking: linkingOf(view, card.id),
    });
  }
  const marks = [fit?.surface && surface(scene, fit.surface), slicePoints(view)];
  const isCurve = scene.y.column < 0 && !scene.response.classes;
  return planePanel(view, {
    ...card,
    title,
    description: `${title}${fit ? ", and what it predicts" : ""}.`,
    marks: isCurve ? marks.toReversed() : marks,
  });
}

/**
 * @param {View} view
 * @param {NonNullable<Fit["tree"]>} tree
 */
export const fittedTreePanel = (view, tree) =>
  treePanel(view, {
    id: "tree",
    title: "Tree",
    subtree: subtreeOf(tree),
    linking: linkingOf(view, "fit"),
  });
