/** The questions of a step in an instructor's lesson: a choice, a number or a word, or free text. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { count } from "../../../widgets/format.js";
import { choiceButtons, feedback, keepFocus, questionGroup } from "../question.js";
import { inlineText, lessonText } from "../text.js";

/**
 * @import { TreeLab } from "../../element.js"
 * @import { OwnQuestion } from "./file.js"
 * @import { OwnLesson } from "./lesson.js"
 */

const MAX_LENGTH = { number: 100, word: 200, text: 20000 };

/**
 * By question, a typed answer that turned out to be no number.
 * @type {WeakMap<OwnQuestion, string>}
 */
const unreadable = new WeakMap();

/** Whether a step's questions take turns, for want of room. @param {TreeLab} element */
export const isPaged = (element) => element.size === "phone" || element.isPresenting;

/**
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 * @param {Record<string, string>} words
 */
export function questions(element, lesson, words) {
  const all = /** @type {OwnQuestion[]} */ (element.session.steps.shown?.questions ?? []);
  const page = Math.min(lesson.page, all.length - 1);
  const inSight = all.filter(
    ({ id }, i) => `${id} ask` in words && (!isPaged(element) || i === page),
  );
  const box = (/** @type {OwnQuestion} */ question) =>
    questionGroup(question.id, [
      questionParts(element, lesson, question, words[`${question.id} ask`]),
      outdatedNote(element, lesson, question),
    ]);
  return [repeat(inSight, ({ id }) => id, box), movedNotice(lesson, inSight)];
}

/**
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 * @param {OwnQuestion} question
 * @param {string} ask
 */
function questionParts(element, lesson, question, ask) {
  const { session } = element;
  const { id, choices, hasFeedback } = question;
  const given = lesson.sheet.answerTo(id);
  const label = `ask-${lesson.questions.indexOf(question)}`;
  const number = lesson.questions.length > 1 ? lesson.questions.indexOf(question) + 1 : 0;
  const asking = html`<div class="words ask" id=${label}>${number ? html`<strong class="muted">${number}.</strong> ` : nothing}${lessonText(element, ask || question.summary)}</div>`;
  if (hasFeedback && lesson.isAnswered(question)) {
    const again = () => {
      lesson.grader.forgetFailures();
      session.steps.answer(id, choices.length ? undefined : given);
    };
    const answer = choices.length ? inlineText(given) : given;
    return [asking, feedback(element, answer, lesson.grader.verdict(question), again, "Try again")];
  }
  if (!choices.length) return [asking, typedAnswer(element, lesson, question, label)];
  const choose = (/** @type {string} */ choice) => session.steps.answer(id, choice);
  const isGone = given && !choices.includes(given);
  return html`${asking}${choiceButtons(choices, choose, hasFeedback ? undefined : given)}
    ${isGone ? html`<span class="note bad">Your answer “${given}” is no longer a choice.</span>` : nothing}`;
}

/**
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 * @param {OwnQuestion} question
 * @param {string} label the id of what is asked
 */
function typedAnswer(element, lesson, question, label) {
  const { id, kind, hasFeedback } = question;
  const { sheet, grader } = lesson;
  const given = sheet.answerTo(id);
  const save = (/** @type {Event} */ { target }) => {
    lesson.answer(id, /** @type {HTMLInputElement} */ (target).value);
    element.session.onChange();
  };
  const isReadable = async () => {
    const text = sheet.answerTo(id);
    if (kind !== "number" || !text.trim() || (await grader.isNumber(text))) return true;
    unreadable.set(question, text);
    element.requestUpdate();
    return false;
  };
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const group = /** @type {HTMLElement} */ (
      /** @type {Element} */ (event.target).closest(".question")
    );
    if (!sheet.answerTo(id).trim() || !(await isReadable())) return;
    group.focus(); // which puts a phone's keyboard away
    if (!hasFeedback) return;
    sheet.change({ checked: [...sheet.work.checked, id] });
    element.session.steps.follow(id);
  };
  const isFaulty = unreadable.get(question) === given;
  const field =
    kind === "text"
      ? html`<textarea name="answer" rows="2" maxlength=${MAX_LENGTH.text} aria-labelledby=${label}
          .value=${live(given)} @input=${save}></textarea>`
      : html`<input name="answer" type="text" maxlength=${MAX_LENGTH[kind]} aria-labelledby=${label} aria-invalid=${isFaulty}
          placeholder=${kind === "number" ? "A number" : nothing} autocomplete="off" autocapitalize="none" spellcheck="false"
          enterkeyhint="done" .value=${live(given)} @input=${save} @change=${isReadable}>`;
  return html`<form class="row typed ${kind}" @submit=${submit}>${field}
    ${hasFeedback ? html`<button ?disabled=${!given.trim()}>${kind === "text" ? "Done" : "Check"}</button>` : nothing}
    ${isFaulty ? html`<span class="note bad" role="alert">Type one number, such as 0.25.</span>` : nothing}</form>`;
}

/**
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 * @param {OwnQuestion} question
 */
function outdatedNote(element, lesson, { id }) {
  if (!lesson.sheet.isOutdated(id, lesson.checksums)) return nothing;
  const keep = (/** @type {Event} */ event) => {
    keepFocus(event);
    lesson.answer(id, lesson.sheet.answerTo(id));
    element.session.onChange();
  };
  return html`<span class="note bad">Your instructor has changed this step since you answered.
    <button name="keep-answer" class="quiet link" @click=${keep}>My answer still holds</button></span>`;
}

/**
 * @param {OwnLesson} lesson
 * @param {OwnQuestion[]} inSight
 */
function movedNotice(lesson, inSight) {
  const open = inSight.filter((each) => !(each.hasFeedback && lesson.isAnswered(each)));
  const affected = open.filter((question) => lesson.stepper.moved(question).length);
  if (!affected.length) return nothing;
  const labels = [...new Set(affected.flatMap((question) => lesson.stepper.moved(question)))];
  const what =
    labels.length > 2
      ? count(labels.length, "setting")
      : labels.map((label) => `“${label}”`).join(" and ");
  const numbers = affected.map((question) => lesson.questions.indexOf(question) + 1);
  const who =
    affected.length === inSight.length
      ? affected.length > 1
        ? "these questions depend"
        : "this question depends"
      : numbers.length > 1
        ? `questions ${numbers.join(", ")} depend`
        : `question ${numbers} depends`;
  return html`<p class="notice moved" role="status"><span>You changed ${what}, which ${who} on.</span>
    <button name="restore-step" @click=${() => lesson.stepper.restore(affected[0])}>Restore</button></p>`;
}
