/** The list of claims, the score, and what can be done with the answers. */

import { html, nothing } from "lit";
import { count } from "../../widgets/format.js";
import { download } from "../kit/download.js";
import { answerSheet, answers, clear, marked, trouble } from "./answers.js";

/** @import { Claim, View } from "#generated/labs/claims.js" */

/**
 * Go to a claim, and run its experiment if it has been answered.
 * @param {View} view
 * @param {Claim} claim
 * @param {Event} event of a button that may now vanish, or on a phone be far from the claim
 */
export function openClaim(view, { id, number }, event) {
  const root = /** @type {ShadowRoot} */ (/** @type {Node} */ (event.target).getRootNode());
  /** @type {HTMLElement | null} */ (root.querySelector(".statement"))?.focus();
  view.set({ claim: number, samples: answers()[id] ? 1 : 0 });
}

/** @param {View} view @returns {import("../kit/lab.js").Panel} */
export function listPanel(view) {
  const { claims, answered, right } = marked(view.result.claims);
  const row = (/** @type {typeof claims[0]} */ claim) => {
    const { number, topic, answer, isRight } = claim;
    const [tone, sign, label] = isRight ? ["good", "✓", "right"] : ["bad", "✗", "wrong"];
    const mark = html`<span class=${tone} role="img" aria-label=${label}>${sign}</span>`;
    const open = (/** @type {Event} */ event) => openClaim(view, claim, event);
    return html`<li><button value=${number} aria-current=${number === view.settings.claim} @click=${open}>
      <span class="number">${number}</span> <span class="topic">${topic}</span> ${answer ? mark : nothing}</button></li>`;
  };
  return {
    id: "list",
    title: "Claims",
    note: html`<span class="score">Score: ${right} of ${answered}</span>`,
    body: html`<ol class="claims">${claims.map(row)}</ol>`,
  };
}

/** @param {View} view */
export function actions(view) {
  const { claims } = view.result;
  const { answered } = marked(claims);
  const isAsking = Boolean(view.ui.isClearing && answered);
  const ask = (/** @type {boolean} */ isClearing) => view.setUi({ isClearing });
  const forget = (/** @type {Event} */ event) => {
    clear();
    ask(false);
    openClaim(view, claims[0], event);
  };
  return html`${isAsking ? html`<button class="bad" @click=${forget}>Yes, clear ${count(answered, "answer")}</button>` : nothing}
    <button ?disabled=${!answered} @click=${() => ask(!isAsking)}>${isAsking ? "Keep them" : "Clear answers"}</button>
    <button ?disabled=${!answered} @click=${() => download("tree-lab-answers.csv", answerSheet(claims))}>
      Download answers</button>`;
}

export function storageNotice() {
  const cause = trouble();
  if (!cause) return nothing;
  return html`<p class="notice" role="status">${cause}, so what you answer now lasts only for this
    visit. Download it before you leave.</p>`;
}
