/** One tree's answer: its reasons in words, the smallest change that alters it, and its path. */

import { html, nothing } from "lit";
import { subtreeOf } from "../../widgets/subtree.js";
import { linkingOf } from "../kit/linking.js";
import { metricOf } from "../kit/metrics.js";
import { treePanel } from "../kit/plane-panel.js";
import { typeOver } from "./case.js";

/** @import { View } from "#generated/labs/explain.js" */

/** @param {View} view */
export const decisionPanels = (view) => [
  reasonsPanel(view),
  changePanel(view),
  treePanel(view, {
    id: "tree",
    title: "The case's path",
    tab: "Tree",
    note: view.result.treeScores.name,
    body: html`<p class="note unseen" aria-hidden="true">${caption(view)}</p>`,
    subtree: subtreeOf(view.result.tree),
    trail: view.result.decision.leaf,
    linking: linkingOf(view),
  }),
];

/**
 * Return the reasons as one paragraph, which goes beneath the tree in an exported picture.
 * @param {View} view
 */
function caption({ result: { decision } }) {
  const reasons = decision.reasons.map(
    ({ name, value, clause }) => `${name} is ${value}${clause}.`,
  );
  return `${reasons.join(" ")} The tree predicts ${decision.answer}. ${decision.support}`;
}

/** @param {View} view */
function reasonsPanel(view) {
  const { decision, treeScores, isFirstLook } = view.result;
  const { reasons, answer, support } = decision;
  const error = treeScores.testError?.value;
  const score = error === undefined ? "" : `Test error ${metricOf(view).text(error)}`;
  const item = (/** @type {typeof reasons[0]} */ { name, value, clause }) =>
    html`<li>${name} is <strong>${value}</strong>${clause}.</li>`;
  return {
    id: "reasons",
    title: "One tree's reasons",
    tab: "Reasons",
    height: 16,
    note: html`${isFirstLook ? "First look" : score}`,
    body: html`<div class="in-words">
      <p class="verdict">It predicts <strong>${answer}</strong>${reasons.length ? ", because:" : ", whatever the case."}</p>
      ${reasons.length ? html`<ol>${reasons.map(item)}</ol>` : nothing}
      <p class="muted">${support}</p></div>`,
  };
}

/** @param {View} view */
function changePanel(view) {
  const { changes, otherAnswer } = view.result.decision;
  const ifs = changes.map(
    ({ name, before, after }, i) =>
      html`${i ? ", and " : ""}${name} were <strong>${after}</strong> and not ${before}`,
  );
  return {
    id: "change",
    title: "The smallest change",
    tab: "Change",
    height: 12,
    body: html`<div class="in-words">${
      changes.length
        ? html`<p>If ${ifs}, the tree would predict <strong>${otherAnswer}</strong>.
            <button name="try" @click=${() => typeOver(view, changes)}>Try it</button></p>`
        : html`<p>No change would alter this tree's answer.</p>`
    }</div>`,
  };
}
