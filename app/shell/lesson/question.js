/** A step's question: the student predicts, and then is told how it came out. */

import { html, nothing } from "lit";
import { isInForeignFrame, whyNotKept } from "../../labs/kit/stored.js";
import { dialogButton } from "../tools/dialog-button.js";
import { inlineText, lessonText } from "./text.js";

/** @import { TreeLab } from "../element.js" */

/** @type {import("../tools/dialog-button.js").Dialog} */
const KEEP = ["keep", "Download your progress", () => import("../tools/progress.js")];

/**
 * Return a question of a lab's own lesson, whose right answer follows the picture.
 * @param {TreeLab} element
 * @param {import("../../labs/kit/lab.js").Question} question
 * @param {Record<string, string>} words
 */
export function questionBox(element, { id, choices }, words) {
  const { steps, isShowingRun } = element.session;
  const given = steps.given(id);
  if (given === undefined) {
    const asking = html`<div class="words">${lessonText(element, words[`${id} ask`] ?? "")}</div>`;
    return questionGroup(id, [
      asking,
      choiceButtons(choices, (choice) => steps.answer(id, choice)),
    ]);
  }
  const right = isShowingRun ? words[`${id} answer`] : "";
  const explanation = words[`${id} explanation`];
  const verdict = right ? { isRight: right === given, right, explanation } : undefined;
  const risk = html`<span class="note at-risk">${whyNotKept("answers")}. ${dialogButton(element, KEEP)}</span>`;
  return questionGroup(id, [
    feedback(element, inlineText(given), verdict, () => steps.answer(id), "Ask again"),
    isInForeignFrame && !element.isPresenting ? risk : nothing,
  ]);
}

/**
 * @param {string} id
 * @param {unknown} content
 */
export const questionGroup = (id, content) =>
  html`<div class="question" role="group" aria-label="Question" aria-live="polite" tabindex="-1" data-question=${id}>${content}</div>`;

/** A button that is about to go leaves the focus with its question. @param {Event} event */
export const keepFocus = ({ target }) =>
  /** @type {HTMLElement} */ (/** @type {Element} */ (target).closest(".question")).focus();

/**
 * @param {string[]} choices
 * @param {(choice: string) => void} onChoose
 * @param {string} [chosen] if the buttons stay, so that the student can choose again
 */
export function choiceButtons(choices, onChoose, chosen) {
  const button = (/** @type {string} */ choice) => {
    const choose = (/** @type {Event} */ event) => {
      if (chosen === undefined) keepFocus(event);
      onChoose(choice);
    };
    return html`<button aria-pressed=${chosen === undefined ? nothing : choice === chosen} @click=${choose}>${inlineText(choice)}</button>`;
  };
  return html`<div class="row choices">${choices.map(button)}</div>`;
}

/**
 * @param {TreeLab} element
 * @param {unknown} given what the student said, as it is to be shown
 * @param {import("./own/grader.js").Verdict | undefined} verdict none until it is known
 * @param {() => void} onAgain
 * @param {string} again the words for that
 */
export function feedback(element, given, verdict, onAgain, again) {
  const mark =
    typeof verdict?.isRight !== "boolean"
      ? html`<strong>You said “${given}”.</strong>`
      : verdict.isRight
        ? html`<strong class="good">✓ “${given}” is right.</strong>`
        : html`<strong class="bad">✗ You said “${given}”, but it is “${inlineText(verdict.right)}”.</strong>`;
  // An instructor's question may be worked out off screen, where no progress bar shows.
  const waiting = element.session.lesson ? html`<span class="muted">Checking…</span>` : nothing;
  const askAgain = (/** @type {Event} */ event) => {
    keepFocus(event);
    onAgain();
  };
  return html`<div class="words feedback" aria-busy=${!verdict}>${mark} ${verdict ? lessonText(element, verdict.explanation) : waiting}
    <button class="quiet link" name="ask-again" @click=${askAgain}>${again}</button></div>`;
}
