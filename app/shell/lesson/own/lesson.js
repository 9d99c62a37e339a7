/** An instructor's lesson as one student takes it: who they are, where, and what they have answered. No DOM. */

import { loadLab } from "../../../labs/index.js";
import { TABLE_KEYS } from "../../../labs/kit/data.js";
import { spell } from "../../../labs/kit/settings.js";
import { stored } from "../../../labs/kit/stored.js";
import { brief, defaultsOf } from "../../link.js";
import { droppedFiles, siteFolder } from "../../site.js";
import { askPython, fileNameOf } from "./file.js";
import { Grader } from "./grader.js";
import { connect } from "./scorm.js";
import { Sheet } from "./sheet.js";
import { OwnSteps } from "./steps.js";

/**
 * @import { Lab } from "../../../labs/kit/lab.js"
 * @import { Values } from "../../../labs/kit/settings.js"
 * @import { Session } from "../../session.js"
 * @import { Contents, LessonFile, OwnQuestion } from "./file.js"
 * @typedef {{ typed: string, id: string, seed: number }} Student
 */

/** What has been tried in previews, which is never stored. @type {Map<string, unknown>} */
const tried = new Map();

export class OwnLesson {
  /** Of the present step. */
  number = 1;
  /** Which of its questions is in sight, where there is room for only one. */
  page = 0;
  /** @type {Student | null} */
  student = null;
  /** The keys to go on to, once the student has said who they are. */
  awaited = new URLSearchParams();
  /** By question, of what its answer rests on in a marked lesson. @type {Record<string, string>} */
  checksums = {};
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @param {Session} session
   * @param {string} name
   * @param {LessonFile} file
   * @param {Contents} contents
   */
  constructor(session, name, file, contents) {
    this.name = name;
    this.file = file;
    this.contents = contents;
    this.questions = contents.steps.flatMap(({ questions }) => questions);
    /** The file, if it was dropped on the page. */
    this.dropped = droppedFiles.get(fileNameOf(name));
    this.isInPackage = session.scormLesson === name && !this.dropped;
    this.platform = this.isInPackage ? connect() : null;
    if (this.platform) this.platform.onChange = () => session.onChange();
    const forTheVisit = {
      read: () => tried.get(name),
      write: (/** @type {unknown} */ value) => !!tried.set(name, value),
    };
    const inBrowser = stored(`homework.v1:${new URL(fileNameOf(name), siteFolder)}`);
    this.sheet = new Sheet(this.platform ?? (this.dropped ? forTheVisit : inBrowser));
    this.grader = new Grader(this, session);
    this.stepper = new OwnSteps(session, this);
  }

  get steps() {
    return this.contents.steps;
  }

  get step() {
    return this.steps[this.number - 1];
  }

  /** Whether another file of its name has been dropped since it was read. */
  get isOutdated() {
    return this.dropped !== droppedFiles.get(fileNameOf(this.name));
  }

  /** Whether it is a marked lesson that was never exported, and so must not be set as homework. */
  get isUnpublished() {
    return this.contents.isMarked && this.contents.holdsAnswers;
  }

  /** Whether a step is in the lab `code`, so that the hand-in carries the student's code. */
  get hasCode() {
    return this.steps.some(({ lab }) => lab === "code");
  }

  get needsId() {
    return this.contents.isPersonal && !this.student;
  }

  /** Whether the student has answers that may be gone at their next visit, and no copy. */
  get isAtRisk() {
    const { answers, copy } = this.sheet.work;
    const isLasting = this.sheet.isLasting && !this.platform?.hasFailed;
    return !isLasting && copy !== "current" && Object.keys(answers).length > 0;
  }

  /** Take the lesson as the student with some ID. @param {string} typed */
  async identify(typed) {
    const { id, seed } = await askPython("identity", [typed]);
    const isOther = id !== this.student?.id && !!this.student;
    this.student = { typed: typed.trim(), id, seed };
    this.sheet.student = typed.trim();
    if (this.contents.isPersonal) this.sheet.owner = id;
    else if (isOther) this.sheet.outdateCopy();
  }

  /**
   * @param {string} id of a question
   * @param {string} given
   */
  answer(id, given) {
    this.sheet.record({ [id]: given }, this.checksums);
  }

  /** Whether a question has an answer that counts. @param {OwnQuestion} question */
  isAnswered({ id, choices, hasFeedback }) {
    const given = this.sheet.answerTo(id);
    if (choices.length) return choices.includes(given);
    return hasFeedback ? this.sheet.work.checked.includes(id) : !!given.trim();
  }

  /** Return the points won and those to be had. Until every answer is judged, `won` is null. */
  score() {
    const marked = this.questions.filter((each) => each.hasFeedback && each.points);
    const answered = marked.filter((each) => this.isAnswered(each));
    const verdicts = answered.map((each) => this.grader.verdict(each));
    const sum = (/** @type {OwnQuestion[]} */ some) => some.reduce((n, q) => n + q.points, 0);
    const isKnown = verdicts.every((verdict) => verdict && !("hasFailed" in verdict));
    const won = isKnown ? sum(answered.filter((_, i) => verdicts[i]?.isRight)) : null;
    return { won, total: sum(marked) };
  }

  /**
   * Return the step that some keys lead to, the keys for its lab, and what is wrong with them.
   * @param {URLSearchParams} keys
   */
  placeOf(keys) {
    const resumed = this.platform ? Math.min(this.sheet.work.step, this.steps.length) : 1;
    const asked = keys.get("step") ?? `${resumed}`;
    const isStep = /^\d+$/.test(asked) && !!this.steps[Number(asked) - 1];
    const range = `a whole number from 1 to ${this.steps.length}`;
    const problems = isStep ? [] : [`“step” must be ${range}, not “${brief(asked)}”; using 1.`];
    const number = isStep ? Number(asked) : 1;
    const { lab, set } = this.steps[number - 1];
    const own = set.data === "own" ? TABLE_KEYS.filter((key) => key in set) : [];
    const labKeys = new URLSearchParams({
      ...Object.fromEntries(own.map((key) => [key, spell(set[key])])),
      ...Object.fromEntries([...keys].filter(([key]) => key !== "lesson")),
      lab,
      step: set.step,
    });
    return { number, keys: labKeys, problems };
  }

  /**
   * Return a lab in which one of this lesson's steps stands in for each of its own.
   * @param {Lab} lab
   * @param {number} number
   * @returns {Lab}
   */
  labAt(lab, number) {
    const step = this.steps[number - 1];
    // The student's own table may be missing, so it is asked for as a link would ask.
    const isKept = (/** @type {string} */ key) =>
      step.set.data !== "own" || !TABLE_KEYS.includes(key);
    const set = Object.fromEntries(Object.entries(step.set).filter(([key]) => isKept(key)));
    if (this.contents.isPersonal) set.seed = this.student?.seed;
    const steps = Array(lab.steps.length || 1).fill({ ...step, set });
    return { ...lab, steps };
  }

  /** @param {number} number of the step that is now on screen */
  arrive(number) {
    if (number !== this.number) this.page = 0;
    this.number = number;
    this.sheet.change({ step: number, seen: [...new Set([...this.sheet.work.seen, number])] });
  }

  /**
   * Return the keys of a link to a step.
   * @param {number} number
   * @param {Values} changes to its own settings
   */
  keysAt(number, changes = {}) {
    const spelled = Object.entries(changes).map(([key, value]) => [key, spell(value)]);
    return new URLSearchParams([["lesson", this.name], ["step", `${number}`], ...spelled]);
  }

  /**
   * Return the keys of a link to the present step, with whatever differs from its own settings.
   * @param {import("../../results.js").State} state
   * @param {URLSearchParams} labKeys those of a link to the same state in its lab
   */
  keysOf({ lab, values }, labKeys) {
    const usual = defaultsOf(lab, values.step);
    const changed = Object.keys(lab.settings).filter((key) => values[key] !== usual[key]);
    const spelled = changed.filter((key) => labKeys.has(key)).map((key) => [key, labKeys.get(key)]);
    return this.keysAt(this.number, {
      ...Object.fromEntries(spelled),
      ...(values.all && { all: 1 }),
    });
  }

  /**
   * Return what the questions before one have set.
   * @param {OwnQuestion} question
   * @returns {Values}
   */
  setBefore(question) {
    const { questions } = this.steps[this.numberOf(question) - 1];
    return Object.assign({}, ...questions.slice(0, questions.indexOf(question)).map((q) => q.sets));
  }

  /** Return the number of a question's step. @param {OwnQuestion} question */
  numberOf(question) {
    return this.steps.findIndex(({ questions }) => questions.includes(question)) + 1;
  }

  /** Return the state in which a question's answer is found. @param {OwnQuestion} question */
  async stateFor(question) {
    const number = this.numberOf(question);
    const { lab: id, set } = this.steps[number - 1];
    const lab = this.labAt(await loadLab(id), number);
    const values = { ...defaultsOf(lab, set.step), ...this.setBefore(question), ...question.sets };
    return { id, lab, values };
  }

  /** @returns {Promise<void>} */
  nextChange() {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** Keep up with the session: wake whatever waits on it, and tell any course platform. */
  follow() {
    for (const wake of this.#waiting.splice(0)) wake();
    if (!this.platform || this.needsId) return;
    const { seen } = this.sheet.work;
    const isComplete =
      this.steps.every((_, i) => seen.includes(i + 1)) &&
      this.questions.every((each) => this.isAnswered(each));
    const { won, total } = this.score();
    const hasBegun = this.questions.some((each) => this.isAnswered(each));
    const percent = won === null || !total || !hasBegun ? null : (100 * won) / total;
    // A platform may close the attempt on completion, so that waits for the score.
    this.platform.report(this.number, isComplete && won !== null, percent);
  }
}
