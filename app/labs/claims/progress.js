/** The list of claims, the score, and what can be done with the answers. */

import { html, nothing } from "lit";
import { count } from "../../widgets/format.js";
import { download } from "../kit/download.js";
import { answerSheet, answers, clear, marked, trouble } from "./answers.js";

/** @import { Claim, View } from "#generated/labs/claims.js" */

/**
 * Return the settings that show a claim, and run its experiment if it has been answered.
 * @param {Claim} claim
 */
export const settingsAt = ({ id, number }) => ({ claim: number, samples: answers()[id] ? 1 : 0 });

/**
 * Go to a claim, and take the keyboard's focus there.
 * @param {View} view
 * @param {Claim} claim
 * @param {Event} event of a button that may now vanish
 */
export function openClaim(view, claim, event) {
  const root = /** @type {ShadowRoot} */ (/** @type {Node} */ (event.target).getRootNode());
  /** @type {HTMLElement | null} */ (root.querySelector(".statement"))?.focus();
  view.set(settingsAt(claim));
}

/**
 * @param {View} view
 * @returns {import("../kit/lab.js").Panel}
 */
export function listPanel(view) {
  const { claims } = marked(view.result.claims);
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
    body: html`<ol class="claims">${claims.map(row)}</ol>`,
  };
}

/**
 * Return the score, and a menu of the claims for when their list has no room.
 * @param {View} view
 */
export function standing(view) {
  const { claims, answered, right } = marked(view.result.claims);
  const option = (/** @type {typeof claims[0]} */ { number, topic, answer, isRight }) =>
    html`<option value=${number} .selected=${number === view.settings.claim}>${number}. ${topic} ${answer ? (isRight ? "✓" : "✗") : ""}</option>`;
  const choose = (/** @type {Event} */ { target }) =>
    view.set(settingsAt(claims[/** @type {HTMLSelectElement} */ (target).selectedIndex]));
  const menu = html`<select class="claim-menu" aria-label="Claim" @change=${choose}>${claims.map(option)}</select>`;
  return html`${view.hidesPanel("list") ? nothing : menu}
    <span class="score">Score: ${right} of ${answered}</span>`;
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
      Download${view.size === "phone" ? "" : " answers"}</button>`;
}

export function storageNotice() {
  const cause = trouble();
  if (!cause) return nothing;
  return html`<p class="notice" role="status">${cause}, so what you answer now lasts only for this
    visit. Download it before you leave.</p>`;
}
