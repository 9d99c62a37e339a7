/** A step's question: the student predicts, and then is told how it came out. */

import { html, nothing } from "lit";
import { answerTo } from "../progress.js";
import { lessonText } from "./text.js";

/** @import { TreeLab } from "../element.js" */

/**
 * @param {TreeLab} element
 * @param {import("../../labs/kit/lab.js").Question} question
 * @param {Record<string, string>} words
 */
export function questionBox(element, { id, choices }, words) {
  const { session } = element;
  const given = answerTo(session.state?.id ?? "", id);
  /** The buttons go with the answer, so the focus moves to the box. */
  const answer = (/** @type {Event} */ event, /** @type {string | undefined} */ choice) => {
    /** @type {HTMLElement} */ (/** @type {Element} */ (event.target).closest(".question")).focus();
    session.steps.answer(id, choice);
  };
  const choice = (/** @type {string} */ text) =>
    html`<button @click=${(/** @type {Event} */ event) => answer(event, text)}>${text}</button>`;
  const asking = html`<div class="words">${lessonText(element, words[`${id} ask`] ?? "")}</div>
    <div class="row choices">${choices.map(choice)}</div>`;
  const right = session.isShowingRun ? words[`${id} answer`] : "";
  const mark = !right
    ? html`<strong>You said “${given}”.</strong>`
    : right === given
      ? html`<strong class="good">✓ “${given}” is right.</strong>`
      : html`<strong class="bad">✗ You said “${given}”, but it is “${right}”.</strong>`;
  const feedback = html`<div class="words feedback">${mark} ${right ? lessonText(element, words[`${id} explanation`]) : nothing}
    <button class="quiet link" name="ask-again" @click=${(/** @type {Event} */ event) => answer(event, undefined)}>Ask again</button></div>`;
  return html`<div class="question" role="group" aria-label="Question" aria-live="polite" tabindex="-1" data-question=${id}>
    ${given === undefined ? asking : feedback}</div>`;
}
