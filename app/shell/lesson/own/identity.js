/** Asking who the student is: before a personal lesson, and again if they mistyped. */

import { html, nothing } from "lit";
import { count } from "../../../widgets/format.js";

/**
 * @import { TreeLab } from "../../element.js"
 * @import { OwnLesson } from "./lesson.js"
 */

/** @param {string} [typed] */
export const idField = (typed = "", isRequired = true) =>
  html`<label class="field"><span>Student ID</span>
    <input name="student" type="text" ?required=${isRequired} pattern=".*\\S.*" maxlength="100" value=${typed}
      autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck="false" @input=${clearComplaint}></label>`;

/** @param {Event} event */
const clearComplaint = ({ target }) =>
  /** @type {HTMLInputElement} */ (target).setCustomValidity("");

/**
 * Take the lesson as the student whose ID a form holds. Return whether that is an ID.
 * @param {OwnLesson} lesson
 * @param {HTMLFormElement} form
 */
export async function identifyBy(lesson, form) {
  try {
    await lesson.identify(form.student.value);
    return true;
  } catch (error) {
    form.student.setCustomValidity(/** @type {Error} */ (error).message);
    return form.reportValidity();
  }
}

/**
 * Show the present step afresh, with the seed of whoever the student now is.
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 */
export const reopen = ({ session }, lesson) =>
  session.state ? lesson.stepper.enter(lesson.number) : session.open(lesson.awaited);

/**
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 */
export function idForm(element, lesson) {
  const { answers, checksums } = lesson.sheet.work;
  const nAnswers = lesson.student ? Object.keys(answers).length : 0;
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const isCopied = form.copy?.checked;
    if (!(await identifyBy(lesson, form))) return;
    const own = lesson.sheet.work;
    if (isCopied)
      lesson.sheet.record({ ...answers, ...own.answers }, { ...checksums, ...own.checksums });
    await reopen(element, lesson);
  };
  const copy = html`<label class="copy"><input type="checkbox" name="copy">
    I mistyped my ID: bring along my ${count(nAnswers, "answer")}, whose numbers I will check again</label>`;
  return html`<form class="identity" @submit=${submit}>
    <p>Your ID picks your own data, so your numbers will differ from other students'. Type it as your course knows it.</p>
    <div class="row">${idField(lesson.student?.typed)}<button class="primary">${lesson.student ? "Change" : "Start"}</button></div>
    ${nAnswers ? copy : nothing}
    <p class="note">${lesson.student ? `What was answered as ${lesson.student.typed} stays under that ID.` : "Capitals make no difference. Your ID and answers are sent nowhere."}</p>
  </form>`;
}

/**
 * Return who is taking a personal lesson, and a way to be someone else unless a platform says who.
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 */
export function idLine(element, lesson) {
  const change = () => element.openDialog("Your student ID", () => idForm(element, lesson));
  const button = html`<button type="button" name="change-id" class="quiet link" @click=${change}>Change</button>`;
  return html`<span>Student ID <strong>${lesson.student?.typed}</strong> ${lesson.platform?.student ? nothing : button}</span>`;
}
