/** The strip that holds the lesson's present step, and the score that is always in sight. */

import { html, nothing } from "lit";
import { questionBox } from "./question.js";
import { lessonText } from "./text.js";

/** @import { TreeLab } from "../element.js" */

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
  const questions = words
    ? session.steps.shown?.questions.filter(({ id }) => words[`${id} ask`])
    : [];
  const isLast = values.step === lab.steps.length;
  const next = element.hides("nav") ? null : session.steps.labBeside(1);
  const onward = element.size === "phone" ? "Next lab" : `Next: ${next?.title}`;
  const hasActions =
    lab.actions &&
    (element.showsEverything || (lab.steps[values.step - 1].controls?.includes("actions") ?? true));
  const dots = lab.steps.map(
    (_, i) =>
      html`<i class=${i + 1 < values.step ? "past" : i + 1 === values.step ? "now" : ""}></i>`,
  );
  return html`<div class="lesson card ${element.staleMark.isOn ? "stale" : ""}">
    <div class="says">
      <div class="words" aria-live="polite" aria-busy=${!session.isSettled}>
        ${lessonText(element, words?.step ?? `**${lab.steps[values.step - 1].action}**`)}</div>
      ${questions?.map((question) => questionBox(element, question, words ?? {}))}
    </div>
    <div class="turn">
      <span class="dots" role="img" aria-label="Step ${values.step} of ${lab.steps.length}">${dots}</span>
      <div class="row">
        ${settings}
        <button name="back" ?disabled=${values.step === 1} @click=${() => session.steps.turn(-1, false)}>Back</button>
        <button name="next" class=${hasActions ? "" : "primary"} ?disabled=${isLast && !next}
          @click=${() => session.steps.turn(1, !!next)}>${isLast && next ? onward : "Next"}</button>
      </div>
    </div>
  </div>`;
}

/** @param {TreeLab} element */
export function score(element) {
  const text = element.hides("score") ? "" : wordsOf(element.session)?.score;
  if (!text) return nothing;
  const items = text.split(/(?<!\\)\.(?:\s+|$)/).filter(Boolean);
  return html`<div class="score" role="group" aria-label="Score">${items.map((item) => lessonText(element, item))}</div>`;
}
