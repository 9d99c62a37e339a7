/** The list of claims, the score, and what can be done with the answers. */

import { html, nothing } from "lit";
import { count } from "../../widgets/format.js";
import { download } from "../kit/download.js";
import { answerSheet, answers, clear, marked, trouble } from "./answers.js";
import { CLAIMS } from "./wording.js";

/** @import { View } from "../claims.js" */

/** Go to a claim, and run its experiment if it has been answered. @param {View} view @param {number} claim */
export const openClaim = (view, claim) =>
  view.set({ claim, samples: answers()[CLAIMS[claim - 1].id] ? 1 : 0 });

/** @param {View} view @returns {import("../kit/lab.js").Panel} */
export function listPanel(view) {
  const { claims, answered, right } = marked(view.result.usual);
  const row = (/** @type {typeof claims[0]} */ { number, topic, answer, isRight }) => {
    const [tone, sign, said] = isRight ? ["good", "✓", "right"] : ["bad", "✗", "wrong"];
    const mark = html`<span class=${tone} role="img" aria-label=${said}>${sign}</span>`;
    const open = (/** @type {Event} */ event) => {
      openClaim(view, number);
      // On a phone the list is far below the claim.
      const panels = /** @type {HTMLElement} */ (event.target).closest(".panels");
      panels?.querySelector(".statement")?.scrollIntoView({ block: "nearest" });
    };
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
  const { usual } = view.result;
  const { answered } = marked(usual);
  const isAsking = Boolean(view.ui.isClearing && answered);
  const ask = (/** @type {boolean} */ isClearing) => view.setUi({ isClearing });
  const forget = () => {
    clear();
    ask(false);
    openClaim(view, 1);
  };
  return html`${isAsking ? html`<button class="bad" @click=${forget}>Yes, clear ${count(answered, "answer")}</button>` : nothing}
    <button ?disabled=${!answered} @click=${() => ask(!isAsking)}>${isAsking ? "Keep them" : "Clear answers"}</button>
    <button ?disabled=${!answered} @click=${() => download("tree-lab-answers.csv", answerSheet(usual))}>
      Download answers</button>`;
}

const TROUBLES = {
  blocked: "This browser is not storing your answers",
  unreadable: "This browser holds earlier answers that cannot be read. They are left untouched",
};

export function storageNotice() {
  const cause = trouble();
  if (!cause) return nothing;
  return html`<p class="notice" role="status">${TROUBLES[cause]}, so what you answer now lasts only for this
    visit. Download it before you leave.</p>`;
}
