/** The strip that holds the lesson's present step, and the score that is always in sight. */

import { html, nothing } from "lit";
import { questionBox } from "./question.js";
import { lessonText } from "./text.js";

/** @import { TreeLab } from "../element.js" */

const MAX_DOTS = 14;

/**
 * Return the filled-in texts of the picture on screen. A preview has no Python to follow a drag.
 * @param {TreeLab["session"]} session
 */
function wordsOf(session) {
  const { shown, state } = session;
  const isCurrent = !shown?.isPreview || (session.isShowingRun && session.hasFacts);
  return shown && shown.id === state?.id && isCurrent ? shown.words : null;
}

/**
 * @param {TreeLab} element
 * @param {unknown} settings their button and fold-out, if the strip is to hold them
 */
export function lessonStrip(element, settings) {
  const { session } = element;
  if (!session.state?.lab.steps.length) return nothing;
  const { lab, values } = session.state;
  // Words and picture change together, so the words follow the step that the picture answers.
  const words = wordsOf(session);
  const { lesson, steps } = session;
  const asked = words ? steps.shown?.questions.filter(({ id }) => words[`${id} ask`]) : [];
  const questions = lesson
    ? words && lesson.questionBoxes(element, words)
    : asked?.map((question) => questionBox(element, question, words ?? {}));
  const { action } = lab.steps[values.step - 1];
  return html`<div class="lesson card ${element.staleMark.isOn ? "stale" : ""} ${lesson ? "own" : ""}">
    <div class="says" tabindex=${lesson ? 0 : nothing}>
      <div class="words" aria-live="polite" aria-busy=${!session.isSettled}>
        ${lessonText(element, words?.step ?? (action && `**${action}**`))}</div>
      ${questions}
    </div>
    <div class="turn">${dots(steps)}<div class="row">${settings}${turning(element)}</div></div>
  </div>`;
}

/** @param {TreeLab["session"]["steps"]} steps */
function dots({ all, number }) {
  const label = `Step ${number} of ${all.length}`;
  if (all.length > MAX_DOTS) return html`<span class="note">${label}</span>`;
  const dot = (/** @type {unknown} */ _, /** @type {number} */ i) =>
    html`<i class=${i + 1 < number ? "past" : i + 1 === number ? "now" : ""}></i>`;
  return html`<span class="dots" role="img" aria-label=${label}>${all.map(dot)}</span>`;
}

/** Return Back and Next. @param {TreeLab} element */
function turning(element) {
  const { lesson, steps, state } = element.session;
  const isFirst = steps.number === 1 && !lesson?.hasPage(element, -1);
  const isLast = steps.number === steps.all.length && !lesson?.hasPage(element, 1);
  const next = lesson || element.hides("nav") ? null : steps.labBeside(1);
  const onward = element.size === "phone" ? "Next lab" : `Next: ${next?.title}`;
  const hasActions =
    state?.lab.actions &&
    (element.showsEverything ||
      (steps.all[steps.number - 1].controls?.includes("actions") ?? true));
  const forward = html`<button name="next" class=${hasActions && !lesson ? "" : "primary"} ?disabled=${isLast && !next}
    @click=${() => turn(element, 1, !!next)}>${isLast && next ? onward : "Next"}</button>`;
  return html`<button name="back" ?disabled=${isFirst} @click=${() => turn(element, -1, false)}>Back</button>
    ${(isLast && lesson?.finishButton(element)) || forward}`;
}

/**
 * Go on or back in whichever lesson is open.
 * @param {TreeLab} element
 * @param {number} direction 1 or -1
 * @param {boolean} mayLeave for the lab beside this one
 */
export const turn = (element, direction, mayLeave) =>
  element.session.lesson
    ? element.session.lesson.turn(element, direction)
    : element.session.steps.turn(direction, mayLeave);

/** @param {TreeLab} element */
export function score(element) {
  const text = element.hides("score") ? "" : wordsOf(element.session)?.score;
  if (!text) return nothing;
  const items = text.split(/(?<!\\)\.(?:\s+|$)/).filter(Boolean);
  return html`<div class="score" role="group" aria-label="Score">${items.map((item) => lessonText(element, item))}</div>`;
}
