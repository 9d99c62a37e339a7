/**
 * What Python says of a lesson's answers. Each is judged at its step's own link, whatever the
 * student has moved since: on the result on screen if that is the one, and otherwise on a new run.
 */

import { Channel } from "../../../runtime/channel.js";
import { sharedPython } from "../../../runtime/shared-python.js";
import { runKey, viewText } from "../../results.js";
import { loadTable } from "../../tables/resolve.js";
import { supply, tableOf } from "../../tables/tables.js";
import { askPython } from "./file.js";

/**
 * @import { State } from "../../results.js"
 * @import { OwnQuestion } from "./file.js"
 * @typedef {{ isRight: boolean | null, right: string, explanation: string }} Verdict
 */

export class Grader {
  /** What Python has said, by what it was asked. @type {Map<string, any>} */
  #replies = new Map();
  /** What it has been asked, and has yet to answer. @type {Set<string>} */
  #asked = new Set();
  #channel = new Channel(sharedPython);
  /** The last run on that channel, which takes one at a time. @type {Promise<unknown>} */
  #turn = Promise.resolve();
  #lesson;
  #session;

  /**
   * @param {import("./lesson.js").OwnLesson} lesson
   * @param {import("../../session.js").Session} session
   */
  constructor(lesson, session) {
    this.#lesson = lesson;
    this.#session = session;
  }

  /**
   * Return the verdict on a question's present answer. Until there is one, ask for it.
   * @param {OwnQuestion} question
   * @returns {Verdict | undefined}
   */
  verdict(question) {
    const given = this.#lesson.sheet.answerTo(question.id);
    return this.#known(["verdict", question.id, given], async () => {
      const args = [await this.#lesson.file.path(), question.id, given];
      return question.needsFacts
        ? this.#askAt(question, "verdict", args)
        : askPython("verdict", [null, ...args]);
    });
  }

  /**
   * Return the settings that a question rests on. Until they are known, ask for them.
   * @param {OwnQuestion} question
   * @returns {string[] | undefined}
   */
  depends(question) {
    if (question.depends) return question.depends;
    return this.#known(["depends", question.id], async () =>
      this.#askAt(question, "depends", [await this.#lesson.file.path(), question.id]),
    )?.depends;
  }

  /**
   * Return whether marking will read some text as a number.
   * @param {string} text
   * @returns {Promise<boolean>}
   */
  async isNumber(text) {
    return (await askPython("check_typed", [text]).catch(() => null))?.isNumber ?? true;
  }

  /**
   * Return whether a question's present answer is known to be no number, though it should be one.
   * @param {OwnQuestion} question
   */
  isUnreadable({ id, kind }) {
    const given = this.#lesson.sheet.answerTo(id);
    if (kind !== "number" || !given.trim()) return false;
    return (
      this.#known(["check_typed", given], () =>
        this.isNumber(given).then((isNumber) => ({ isNumber })),
      )?.isNumber === false
    );
  }

  /** Forget what could not be found out, so that it is tried again. */
  forgetFailures() {
    for (const [key, reply] of this.#replies) if (reply.hasFailed) this.#replies.delete(key);
  }

  /**
   * @param {string[]} about
   * @param {() => Promise<any>} ask
   */
  #known(about, ask) {
    const key = JSON.stringify([this.#lesson.student?.seed, ...about]);
    if (!this.#replies.has(key) && !this.#asked.has(key)) {
      this.#asked.add(key);
      const failure = (/** @type {Error} */ { message }) => ({
        hasFailed: true,
        isRight: null,
        explanation: `It could not be checked. ${message}`,
      });
      ask()
        .catch(failure)
        .then((reply) => {
          this.#asked.delete(key);
          this.#replies.set(key, reply);
          this.#session.onChange();
        });
    }
    return this.#replies.get(key);
  }

  /**
   * Call a function of teaching/page.py with what a question's link shows.
   * @param {OwnQuestion} question
   * @param {string} name
   * @param {unknown[]} args
   */
  async #askAt(question, name, args) {
    const state = await this.#lesson.stateFor(question);
    const fault = state.values.data && (await loadTable(state.values));
    if (fault) throw new Error(fault.problem);
    const session = this.#session;
    const [key, view] = [runKey(state), viewText(state)];
    while (session.run?.key === key && session.run.status === "working" && !session.failure)
      await this.#lesson.nextChange();
    const { shown, channel } = session;
    if (shown?.key === key && shown.isComplete) {
      const reply = await askPython(name, args, [channel.number, shown.serial, view]);
      if (!reply.isLost) return reply;
    }
    const run = async () => {
      const reply = await askPython(name, args, [
        this.#channel.number,
        await this.#run(state),
        view,
      ]);
      if (reply.isLost) throw new Error("Python was restarted.");
      return reply;
    };
    this.#turn = this.#turn.then(run, run);
    return this.#turn;
  }

  /**
   * Run an experiment out of sight, and return its result's serial.
   * @param {State} state
   * @returns {Promise<number>}
   */
  #run(state) {
    const table = tableOf(state.values);
    let latest = 0;
    return new Promise((resolve, reject) =>
      this.#channel.ask({
        start: "run_lab",
        view: () => viewText(state),
        prepare: async (python) => table && supply(python, table),
        onFailure: reject,
        onAnswer: ({ serial, problem, isSettled }) => {
          latest = serial ?? latest;
          if (problem) reject(new Error(problem));
          if (!isSettled) return;
          this.#channel.ask(null);
          resolve(latest);
        },
      }),
    );
  }
}
