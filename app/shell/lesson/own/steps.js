/** A session's way through an instructor's lesson, whose steps may be in any lab. */

import { TABLE_KEYS } from "../../../labs/kit/data.js";
import { defaultsOf, lookOf } from "../../link.js";
import { workOf } from "../../work.js";
import { Steps } from "../steps.js";

/** @import { Values } from "../../../labs/kit/settings.js" */

/** Settings of the page, on which no answer rests. */
const LOOKS = ["step", "all", "hide", "theme"];

export class OwnSteps extends Steps {
  #session;
  #lesson;
  /**
   * The settings at each step where the student had made something, when they left it.
   * @type {Map<number, Values>}
   */
  #made = new Map();
  /** A turn that is under way. @type {Promise<void> | undefined} */
  #turning;

  /**
   * @param {import("../../session.js").Session} session
   * @param {import("./lesson.js").OwnLesson} lesson
   */
  constructor(session, lesson) {
    super(session);
    this.#session = session;
    this.#lesson = lesson;
  }

  get all() {
    return this.#lesson.steps;
  }

  get number() {
    return this.#lesson.number;
  }

  /** @param {string} id */
  given(id) {
    const question = this.#lesson.questions.find((each) => each.id === id);
    return question && this.#lesson.isAnswered(question)
      ? this.#lesson.sheet.answerTo(id)
      : undefined;
  }

  /**
   * @param {string} id
   * @param {string} [choice]
   */
  record(id, choice) {
    this.#lesson.answer(id, choice ?? "");
  }

  /** @param {number} number */
  async goTo(number) {
    const { state } = this.#session;
    const step = this.all[number - 1];
    if (!state || !step) return;
    const { lab, values } = state;
    const made = workOf(lab, values).map((key) => /** @type {const} */ ([key, values[key]]));
    const usual = defaultsOf(lab, values.step);
    const changed = Object.entries(values).filter(
      ([key, value]) =>
        value !== usual[key] && !LOOKS.includes(key) && !lab.settings[key]?.isTransient,
    );
    this.#made.set(this.number, made.length ? Object.fromEntries(changed) : {});
    // Work follows to the next step as in the lab's own lesson, unless a question needs it as it is.
    const mayFollow =
      step.lab === state.id && !step.questions.some((each) => each.depends?.length !== 0);
    const following = made.filter(([key]) => mayFollow && lab.settings[key].isKept);
    await this.enter(number, { ...this.#made.get(number), ...Object.fromEntries(following) });
  }

  /**
   * Go back to the settings that a question is about. What the student made can be had again.
   * @param {import("./file.js").OwnQuestion} question
   */
  async restore(question) {
    const session = this.#session;
    if (!session.state) return;
    const { lab, values } = session.state;
    const names = workOf(lab, values).map((key) => lab.settings[key].made ?? "");
    await this.enter(this.number, this.#lesson.setBefore(question));
    if (names.length) session.setAside = { names, values };
    session.onChange();
  }

  /**
   * Show a step at its own settings, keeping how the page looks.
   * @param {number} number
   * @param {Values} changes to those settings
   */
  enter(number, changes = {}) {
    const now = this.#session.state?.values ?? {};
    const sets = this.all[number - 1].questions
      .filter(({ id }) => this.given(id) !== undefined)
      .map((question) => question.sets);
    const values = Object.assign(lookOf(now), now.all && { all: true }, ...sets, changes);
    return this.#session.turnTo(this.#lesson.keysAt(number, values));
  }

  /** @param {number} direction */
  async turn(direction) {
    while (this.#turning) await this.#turning;
    this.#turning = this.goTo(this.number + direction).finally(() => {
      this.#turning = undefined;
    });
  }

  /**
   * Return the labels of the settings that a question rests on, and that are not as it needs them.
   * @param {import("./file.js").OwnQuestion} question
   */
  moved(question) {
    const { state } = this.#session;
    const lesson = this.#lesson;
    if (!state || !lesson.step.questions.includes(question)) return [];
    const { lab, values } = state;
    const wanted = { ...defaultsOf(lab, lesson.step.set.step), ...lesson.setBefore(question) };
    const alsoRight = lesson.isAnswered(question) ? question.sets : {};
    const differs = (/** @type {string} */ key) =>
      key in lab.settings && values[key] !== wanted[key] && values[key] !== alsoRight[key];
    const changed = Object.keys(lab.settings).filter((key) => !LOOKS.includes(key) && differs(key));
    const fitted = changed.filter((key) => !lab.settings[key].viewOnly || TABLE_KEYS.includes(key));
    // Where the list must be measured, it has all that is fitted, so those need no measuring.
    const isPlain = !changed.length || (!question.depends && fitted.length > 0);
    const depends = isPlain ? fitted : (lesson.grader.depends(question) ?? []);
    const moved = changed.filter((key) => depends.includes(key));
    return (moved.includes("data") ? ["data"] : moved).map((key) => lab.settings[key].label);
  }
}
