/** The cut on show as a tree of one split, above the sum that gives its score. */

import { html } from "lit";
import { percent } from "../../widgets/format.js";
import { subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";
import { linkingOf } from "../kit/linking.js";

/**
 * @import { Boxes, TreePicture } from "#generated/kit.js"
 * @import { View } from "#generated/labs/split.js"
 * @import { Node, Shown } from "./shown.js"
 */

const none = new Float64Array();
/** @type {Boxes} */
const NO_BOXES = { node: new Int32Array(), x0: none, y0: none, x1: none, y1: none };

/**
 * @param {View} view
 * @param {Shown} shown
 * @param {Node[]} nodes
 * @returns {TreePicture}
 */
function stumpOf({ result: { scene, cuts } }, { index, question, isClasses }, nodes) {
  const isCut = cuts && index !== null;
  const atRoot = (/** @type {number} */ ofRoot, /** @type {number} */ ofLeaf) =>
    nodes.map((_, node) => (isCut && !node ? ofRoot : ofLeaf));
  const asked = isCut ? question(index) : "";
  return {
    left: Int32Array.from(atRoot(1, 0)),
    right: Int32Array.from(atRoot(2, 0)),
    parent: new Int32Array(nodes.length),
    column: Int32Array.from(atRoot(scene.x.column, -1)),
    threshold: Float64Array.from(atRoot(isCut ? cuts.threshold[index] : 0, Number.NaN)),
    weight: Int32Array.from(nodes, ({ size }) => size),
    value: Float64Array.from(nodes, ({ value }) => value),
    share: isClasses ? Float64Array.from(nodes, ({ share = 1 }) => share) : null,
    mix: isClasses ? Float64Array.from(nodes.flatMap(({ mix }) => [...mix])) : null,
    distributions: null, // the lab's own picture is of the values that are cut
    condition: ["", asked, asked.replace(/<(?=[^<]*$)/, "≥")],
    regions: NO_BOXES,
    cuts: NO_BOXES,
  };
}

/**
 * @param {View} view
 * @param {Shown} shown
 * @returns {import("../kit/lab.js").Panel}
 */
export function treePanel(view, shown) {
  const { scene } = view.result;
  const { root } = shown;
  const panel = { id: "tree", title: "Tree", height: 15 };
  if (!root) return { ...panel, body: html`<p class="note">A tree needs at least one point.</p>` };
  const nodes = shown.index === null ? [root] : [root, ...shown.leaves];
  const more = (/** @type {number} */ node) => [`score ${shown.score(nodes[node].score)}`];
  return {
    ...panel,
    note: `A leaf predicts its ${shown.centre}`,
    figure: treeFigure({
      subtree: subtreeOf(stumpOf(view, shown, nodes)),
      scene,
      linking: { ...linkingOf(view), more },
    }),
    body: sums(view, shown, root),
  };
}

/**
 * @param {View} view
 * @param {Shown} shown
 * @param {Node} root
 */
function sums(
  { result: { cuts }, settings, size, showsEverything },
  { index, leaves, score, term },
  root,
) {
  if (!cuts || index === null) {
    return html`<p class="sum">Score = sum of ${term} = <strong>${score(root.score)}</strong></p>`;
  }
  const [left, right] = leaves.map((leaf) => score(leaf.score));
  const total = score(cuts.roundedScore[index]);
  const sum = html`<p class="sum">Score = ${left} + ${right} = <strong>${total}</strong></p>`;
  // The lesson comes to the gain after the cut by hand, and a phone has no room for it.
  if (!showsEverything && (settings.choose === "hand" || size === "phone")) return sum;
  return html`${sum}
    <p class="sum">Gain = ${score(root.score)} − ${total} = <strong>${score(cuts.roundedGain[index])}</strong>
      (${percent(cuts.gainShare[index], 1)})</p>`;
}
