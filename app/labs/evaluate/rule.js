/** One tree as a drawing and as a card of questions, and how it travels between hospitals. */

import { html } from "lit";
import { barsFigure } from "../../widgets/bars.js";
import { percent } from "../../widgets/format.js";
import { mixOf, subtreeOf } from "../../widgets/subtree.js";
import { linkingOf } from "../kit/linking.js";
import { treePanel } from "../kit/plane-panel.js";
import { shareText, thresholdAt } from "./shown.js";

/**
 * @import { TreePicture } from "#generated/kit.js"
 * @import { Scores, View } from "#generated/labs/evaluate.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { Shown } from "./shown.js"
 */

/** A tree with more leaves would not fit on a card. */
export const MAX_CARD_LEAVES = 8;

/**
 * Return whether a leaf's chance, rounded as in `chances_of`, is above the threshold.
 * @param {Shown} shown
 * @param {TreePicture} tree
 * @param {number} leaf
 */
function isFlagged({ positive, at }, tree, leaf) {
  const [, chance] = mixOf(tree, leaf).find(([kind]) => kind === positive) ?? [positive, 0];
  return Number(chance.toFixed(12)) > thresholdAt(at);
}

/**
 * @param {View} view
 * @param {TreePicture} tree
 * @param {Shown | null} shown
 */
export function modelPanel(view, tree, shown) {
  const flagged = (/** @type {number} */ node) =>
    !!shown && tree.column[node] < 0 && isFlagged(shown, tree, node);
  const weighted = shown && view.settings.balanced ? " · Shares are weighted" : "";
  return treePanel(view, {
    id: "tree",
    title: view.result.name,
    tab: "Tree",
    note: shown ? `Ringed: flagged${weighted}` : undefined,
    subtree: subtreeOf(tree),
    linking: linkingOf(view),
    markOf: (node) => (flagged(node) ? { color: "accent" } : null),
  });
}

/**
 * @param {Shown} shown
 * @param {TreePicture} tree
 * @returns {Panel}
 */
export function cardPanel(shown, tree) {
  const { splits } = subtreeOf(tree);
  const verdict = (/** @type {number} */ leaf) =>
    isFlagged(shown, tree, leaf)
      ? html`<strong class="bad">Flag</strong>`
      : html`<strong>Clear</strong>`;
  const next = (/** @type {number} */ node) =>
    splits.includes(node) ? `Go to ${splits.indexOf(node) + 1}` : verdict(node);
  const question = (/** @type {number} */ node) =>
    html`<li><strong class="asked">${tree.condition[tree.left[node]]}?</strong>
      <span>Yes: ${next(tree.left[node])}</span> <span>No: ${next(tree.right[node])}</span></li>`;
  return {
    id: "card",
    title: `A card for finding ${shown.quoted.positive}`,
    tab: "Card",
    body: splits.length
      ? html`<ol class="rule">${splits.map(question)}</ol>`
      : html`<p class="rule">Ask nothing: ${verdict(0)}</p>`,
  };
}

/**
 * @param {Shown} shown
 * @param {Scores} home
 * @returns {Panel}
 */
export function sitesPanel({ at, test }, home) {
  const sites = /** @type {const} */ ([
    ["own", home, "train"],
    ["other", test, "series-0"],
  ]);
  const bars = /** @type {const} */ ([
    ["Recall", "recall"],
    ["Precision", "precision"],
  ]).flatMap(([title, key]) =>
    sites.flatMap(([site, { [key]: shares }, color]) => {
      const [value, low, high] = [shares.value[at], shares.low[at], shares.high[at]];
      return Number.isNaN(value) ? [] : [{ name: `${title}, ${site}`, value, low, high, color }];
    }),
  );
  return {
    id: "sites",
    title: "At its own hospital and the other",
    tab: "Hospitals",
    figure: barsFigure({
      description: `Recall is ${shareText(home.recall, at)} at its own hospital, and ${shareText(test.recall, at)} at the other.`,
      title: "On new patients, with 95% intervals",
      bars,
      domain: [0, 1],
      format: (value) => percent(value),
    }),
  };
}
