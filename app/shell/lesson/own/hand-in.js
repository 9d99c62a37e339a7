/** The dialog that lists a student's answers, downloads them, and loads them again. */

import { html, nothing } from "lit";
import { codeTally } from "../../../labs/code/as-text.js";
import { download } from "../../../labs/kit/download.js";
import { isInForeignFrame } from "../../../labs/kit/stored.js";
import { count } from "../../../widgets/format.js";
import { fileButton } from "../../file-fields.js";
import { inlineText } from "../text.js";
import { handInOf, loadHandIn, nameOf, readHandIn } from "./hand-in-file.js";
import { identifyBy, idField, idLine, reopen } from "./identity.js";

/**
 * @import { TreeLab } from "../../element.js"
 * @import { OwnQuestion } from "./file.js"
 * @import { OwnLesson } from "./lesson.js"
 * @typedef {{ outcome: unknown, isClearing: boolean }} FormState
 */

/**
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 * @param {unknown} [outcome] of what was just done
 */
export function openHandIn(element, lesson, outcome = nothing) {
  const state = { outcome, isClearing: false };
  lesson.grader.forgetFailures();
  element.openDialog("Your answers", () => body(element, lesson, state));
}

/**
 * Load a file of answers, and say how that went.
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 * @param {Blob} file
 */
export async function loadAnswers(element, lesson, file) {
  const before = lesson.student;
  try {
    const handIn = await readHandIn(file, lesson);
    const { nReplaced, putBack } = await loadHandIn(handIn, lesson);
    if (lesson.contents.isPersonal && lesson.student?.id !== before?.id)
      await reopen(element, lesson);
    const undo = () => {
      putBack();
      openHandIn(element, lesson);
    };
    const loss = html`They took the place of ${nReplaced} here. <button name="undo" @click=${undo}>Put mine back</button>`;
    const loaded = count(Object.keys(handIn.answers).length, "answer");
    openHandIn(
      element,
      lesson,
      html`<p class="notice">Loaded ${loaded}. ${nReplaced ? loss : nothing}</p>`,
    );
  } catch (error) {
    const refusal = html`<p class="notice bad">${/** @type {Error} */ (error).message} Nothing was changed.</p>`;
    if (lesson.needsId) element.openDialog("Your answers", () => refusal);
    else openHandIn(element, lesson, refusal);
  }
  element.session.onChange();
}

/**
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 */
export const loadButton = (element, lesson) =>
  fileButton("Load saved answers…", (_, file) => loadAnswers(element, lesson, file));

/** @param {OwnLesson} lesson */
const textOf = (lesson) => JSON.stringify(handInOf(lesson), null, 1);

/**
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 * @param {FormState} state
 */
function body(element, lesson, state) {
  const { isMarked, isPersonal } = lesson.contents;
  const asksId = !isPersonal && !lesson.platform?.student;
  const save = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (asksId && form.student.value && !(await identifyBy(lesson, form))) return;
    const name = nameOf(handInOf(lesson));
    download(name, textOf(lesson));
    lesson.sheet.change({ copy: "current" });
    const next = isMarked ? " Now hand that file in where your course asks for it." : "";
    state.outcome = html`<p class="notice">Downloaded <strong>${name}</strong>.${next}</p>`;
    element.requestUpdate();
  };
  const noteId = async (/** @type {any} */ { target }) => {
    if (target.name === "student" && target.value.trim()) await identifyBy(lesson, target.form);
    element.requestUpdate();
  };
  return html`<p class="tally">${tally(lesson)}</p>
    <ol class="answer-list">${lesson.questions.map((question) => row(element, lesson, question))}</ol>
    ${lesson.hasCode ? codeNote() : nothing}
    <form @submit=${save} @change=${noteId}>
      <div class="row fields">${asksId ? idField(lesson.student?.typed, isMarked) : idLine(element, lesson)}
        <button name="download" class="primary end" ?disabled=${lesson.isUnpublished}>Download</button></div>
    </form>
    <div role="status">${state.outcome}</div>
    ${isMarked && lesson.sheet.work.copy === "outdated" ? html`<p class="notice">The file that you downloaded lacks your latest changes.</p>` : nothing}
    <p class="note">${advice(lesson)}</p>
    ${isInForeignFrame && !lesson.isUnpublished ? asText(lesson) : nothing}
    <div class="row fields">${loadButton(element, lesson)}${clearing(element, lesson, state)}</div>`;
}

function codeNote() {
  const { written, passed } = codeTally();
  return html`<p class="code-tally">Your code goes with it: <strong>${count(written, "function")}</strong>, ${passed} passed.</p>`;
}

/** @param {OwnLesson} lesson */
function tally(lesson) {
  if (!lesson.questions.length) return nothing;
  const nAnswered = lesson.questions.filter((each) => lesson.isAnswered(each)).length;
  const { won, total } = lesson.score();
  const points = (/** @type {number} */ n) => Number(n.toPrecision(10));
  const score =
    won === null
      ? "Working out the score…"
      : html`Score: <strong>${points(won)} of ${points(total)}</strong>.`;
  return html`Answered: <strong>${nAnswered} of ${lesson.questions.length}</strong>. ${total ? score : nothing}`;
}

/**
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 * @param {OwnQuestion} question
 */
function row(element, lesson, question) {
  const given = lesson.sheet.answerTo(question.id);
  const isAnswered = lesson.isAnswered(question);
  const isRight =
    isAnswered && question.hasFeedback ? lesson.grader.verdict(question)?.isRight : null;
  const [tone, sign, label] = isRight ? ["good", "✓", "right"] : ["bad", "✗", "wrong"];
  const mark = html`<span class=${tone} role="img" aria-label=${label}>${sign}</span> `;
  const go = async () => {
    const number = lesson.numberOf(question);
    element.closeDialog();
    if (number !== lesson.number) await lesson.stepper.goTo(number);
    lesson.page = lesson.step.questions.indexOf(question);
    element.requestUpdate();
  };
  const doubt = lesson.grader.isUnreadable(question)
    ? "not a number"
    : lesson.sheet.isOutdated(question.id, lesson.checksums) && "its step has changed since";
  const isChosen = question.choices.length > 0;
  const lack = given.trim() && !isChosen ? `${given} (not checked yet)` : "Not answered";
  return html`<li><button class="quiet" @click=${go}>
    <span class="note">${inlineText(question.summary)}</span>
    <span class=${isAnswered ? "given" : "given bad"}>${typeof isRight === "boolean" ? mark : nothing}${!isAnswered ? lack : isChosen ? inlineText(given) : given}${doubt ? html` <span class="bad">(${doubt})</span>` : nothing}</span></button></li>`;
}

/** @param {OwnLesson} lesson */
function advice(lesson) {
  if (lesson.isUnpublished) return "This is a preview, so nothing can be handed in.";
  if (lesson.dropped) return "This is a preview, so the answers last only until you leave.";
  const where = lesson.platform ? "by your course site" : "in this browser only";
  const keeping =
    lesson.sheet.isLasting && !lesson.platform?.hasFailed
      ? `Your answers are kept ${where}, as you type.`
      : "Your answers may not be kept here, so download them before you leave.";
  const handing =
    "Nothing is handed in until you upload the file; after any change, download it again.";
  return lesson.contents.isMarked ? `${keeping} ${handing}` : keeping;
}

/**
 * A course site's frame may forbid downloads, and nothing tells the page so.
 * @param {OwnLesson} lesson
 */
const asText = (lesson) => html`<details><summary class="note">If nothing downloads</summary>
  <p class="note">Copy this text into a plain text file, and hand that in.</p>
  <textarea class="traceback" readonly rows="4" aria-label="Your answers as text" .value=${textOf(lesson)}></textarea></details>`;

/**
 * @param {TreeLab} element
 * @param {OwnLesson} lesson
 * @param {FormState} state
 */
function clearing(element, lesson, state) {
  const nAnswers = Object.keys(lesson.sheet.work.answers).length;
  const ask = (/** @type {boolean} */ isClearing) => {
    Object.assign(state, { isClearing, outcome: nothing });
    element.session.onChange();
  };
  const clear = () => {
    lesson.sheet.clear();
    lesson.arrive(lesson.number);
    ask(false);
  };
  return html`<button name="clear" ?disabled=${!nAnswers} @click=${() => ask(!state.isClearing)}>${state.isClearing ? "Keep them" : "Clear answers"}</button>
    ${state.isClearing ? html`<button class="bad" @click=${clear}>Yes, clear ${count(nAnswers, "answer")}</button>` : nothing}`;
}
