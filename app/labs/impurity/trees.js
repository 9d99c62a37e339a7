/** A tree grown under each measure: its regions above, and the tree itself below. */

import { html, nothing } from "lit";
import { count, percent } from "../../widgets/format.js";
import { legend } from "../../widgets/legend.js";
import { partition, regionsChart } from "../../widgets/partition.js";
import { subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";
import { linkingOf } from "../kit/linking.js";
import { slicePoints } from "../kit/plane-panel.js";
import { sliceControls } from "../kit/slice.js";
import { MEASURES } from "./measures.js";

/** @import { Trees, View } from "#generated/labs/impurity.js" */

const STUCK = { color: "ink", dash: [3, 2] };

/**
 * Return the choice of axes, which all three columns share.
 * @param {View} view
 * @param {Trees} trees
 */
export function sharedSlice({ set }, { scene }) {
  const controls = sliceControls(scene, set);
  return controls ? html`<div class="slice row">${controls}</div>` : nothing;
}

/**
 * @param {View} view
 * @param {Trees} trees
 * @returns {import("../kit/lab.js").Panel[]}
 */
export function treePanels(view, { scene, grown }) {
  const rows = slicePoints({ result: { scene }, set: view.set });
  return MEASURES.flatMap(({ id, name }, measure) => {
    const { tree, leaves, stuck, train, test } = grown[measure];
    const subtree = subtreeOf(tree);
    const isStuck = (/** @type {number} */ node) => stuck.includes(node);
    const more = (/** @type {number} */ node) =>
      isStuck(node) ? ["stuck: still mixed, but no cut gains anything"] : [];
    const linking = { ...linkingOf(view, id), more };
    const errors = `${percent(train, 1)} in training${test === null ? "" : `, ${percent(test, 1)} in test`}`;
    return [
      {
        id,
        title: name,
        note: `Wrong: ${errors}`,
        body:
          view.showsEverything || view.size === "phone"
            ? undefined
            : html`<div class="note">${legend(scene.response)}</div>`,
        figure: partition(scene, {
          description: `The tree grown by ${name} has ${count(leaves, "leaf")}. Wrong: ${errors}.`,
          ...regionsChart(scene, subtree, linking, rows),
        }),
      },
      {
        id: `${id}-tree`,
        title: `${name} tree`,
        note: `${count(leaves, "leaf")}, ${stuck.length || "none"} stuck`,
        figure: treeFigure({
          subtree,
          scene,
          linking,
          markOf: (node) => (isStuck(node) ? STUCK : null),
          captionOf: (leaf) => (isStuck(leaf) ? ["stuck"] : []),
        }),
      },
    ];
  });
}
