/** An instructor's lesson with its parts of the page. All of it is fetched when one is first opened. */

import { html, nothing } from "lit";
import { whyNotKept } from "../../../labs/kit/stored.js";
import { checksumsOf } from "./checksums.js";
import { LessonFile } from "./file.js";
import { loadAnswers, loadButton, openHandIn } from "./hand-in.js";
import { idForm, idLine } from "./identity.js";
import { OwnLesson } from "./lesson.js";
import { isPaged, questions } from "./questions.js";

/** @import { TreeLab } from "../../element.js" */

/**
 * Fetch a lesson, and take it as whoever last did in this browser.
 * @param {import("../../session.js").Session} session
 * @param {string} name
 */
export async function openLesson(session, name) {
  const file = await LessonFile.fetch(name);
  const lesson = new ShownLesson(session, name, file, await file.contents());
  if (lesson.contents.isMarked) lesson.checksums = await checksumsOf(lesson);
  const typed = lesson.platform?.student || lesson.sheet.student;
  if (typed) await lesson.identify(typed).catch(() => {}); // they are then asked
  return lesson;
}

export class ShownLesson extends OwnLesson {
  /**
   * Return the questions of the step on screen.
   * @param {TreeLab} element
   * @param {Record<string, string>} words
   */
  questionBoxes(element, words) {
    return questions(element, this, words);
  }

  /**
   * Go to the next question or the one before, where they take turns; past them, to that step.
   * @param {TreeLab} element
   * @param {number} direction 1 or -1
   */
  turn(element, direction) {
    if (!this.hasPage(element, direction)) return this.stepper.turn(direction);
    this.page += direction;
    element.requestUpdate();
  }

  /**
   * @param {TreeLab} element
   * @param {number} direction
   */
  hasPage(element, direction) {
    return isPaged(element) && !!this.step.questions[this.page + direction];
  }

  /**
   * Return what takes the place of Next at the end, if there is anything to hand in.
   * @param {TreeLab} element
   */
  finishButton(element) {
    const text = this.contents.isMarked ? "Hand in" : "Finish";
    return this.questions.length || this.hasCode
      ? html`<button name="finish" class="primary" aria-haspopup="dialog" @click=${() => openHandIn(element, this)}>${text}</button>`
      : null;
  }

  /** @param {TreeLab} element */
  answersButton(element) {
    if (!this.questions.length || this.needsId || element.isPresenting) return nothing;
    const nAnswered = this.questions.filter((each) => this.isAnswered(each)).length;
    const tally = `${nAnswered}/${this.questions.length}`;
    return html`<button name="answers" aria-haspopup="dialog" aria-label="Your answers: ${tally}" @click=${() => openHandIn(element, this)}>
      ${element.size === "phone" ? tally : html`Your answers <span class="muted">${tally}</span>`}</button>`;
  }

  /**
   * Return what stands in for the lab until the student has said who they are.
   * @param {TreeLab} element
   */
  entrance(element) {
    return html`<div class="waiting card">${idForm(element, this)}<div class="row">${loadButton(element, this)}</div></div>`;
  }

  /** Return the steps as the navigation lists them. @param {TreeLab} element */
  outline(element) {
    if (this.needsId) return nothing;
    const { seen } = this.sheet.work;
    const link = (/** @type {import("./file.js").OwnStep} */ step, /** @type {number} */ i) => {
      const isDone = seen.includes(i + 1) && step.questions.every((each) => this.isAnswered(each));
      const go = () => {
        element.fold();
        this.stepper.goTo(i + 1);
      };
      return html`<button aria-current=${i + 1 === this.number ? "step" : nothing} title=${step.action || nothing} @click=${go}>
        ${step.action ? `${i + 1}. ${step.action.replace(/\.$/, "")}` : `Step ${i + 1}`}
        ${isDone ? html`<span class="tick" role="img" aria-label="done">✓</span>` : nothing}</button>`;
    };
    return html`${this.contents.isPersonal ? html`<p class="note">${idLine(element, this)}</p>` : nothing}
      ${this.steps.map(link)}`;
  }

  /** @param {TreeLab} element */
  notices(element) {
    const file = `${this.name}.toml`;
    const { slips } = this.contents;
    const preview = this.isUnpublished
      ? html`${file} still holds its answers, so it is not for students. Publish it with <code>treelab export --lesson</code>.`
      : this.dropped && `Only you see ${file}. Drop it again after each edit.`;
    const where = this.platform
      ? "The course site could not keep all your answers."
      : `${whyNotKept("answers")}.`;
    const risk = html`<p class="notice at-risk" role="status"><span>${where}</span>
      <button name="keep" @click=${() => openHandIn(element, this)}>Download…</button></p>`;
    return html`${preview ? html`<p class="notice previewing" role="status"><strong>Preview.</strong> ${preview} ${slips.slice(0, 2).join(" ")}</p>` : nothing}
      ${this.isInPackage && !this.platform ? html`<p class="notice" role="status">No course site answered, so your score is not reported. Open the lesson from your course.</p>` : nothing}
      ${this.isAtRisk && !this.isUnpublished ? risk : nothing}`;
  }

  /**
   * @param {TreeLab} element
   * @param {Blob} file of answers
   */
  load(element, file) {
    return loadAnswers(element, this, file);
  }
}
