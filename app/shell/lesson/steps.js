/** A session's way through the lessons: its steps, their questions, and the labs on each side. */

import { LABS } from "../../labs/index.js";
import { bundledEntry } from "../../labs/kit/data.js";
import { accepts } from "../../labs/kit/settings.js";
import { modelAt } from "../chosen.js";
import { defaultsOf } from "../link.js";
import { answerTo, recordAnswer } from "../progress.js";
import { tableOf } from "../tables/tables.js";
import { workOf } from "../work.js";

export class Steps {
  #session;
  /**
   * A turn into another lab that is under way.
   * @type {Promise<void> | null}
   */
  #crossing = null;

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {import("../../labs/kit/lab.js").Step[]} */
  get all() {
    return this.#session.state?.lab.steps ?? [];
  }

  /** That of the step which is asked for, from 1. @returns {number} */
  get number() {
    return this.#session.state?.values.step ?? 1;
  }

  /** The step that the picture on screen answers. */
  get shown() {
    const { shown, state } = this.#session;
    const { lab, values } = (shown?.id === state?.id ? shown : state) ?? {};
    return lab?.steps[values?.step - 1];
  }

  /** The names of the panels that it shows: the one to touch, any that an answer revealed, the rest. */
  get panels() {
    const [focus, ...others] = this.shown?.show ?? [];
    const revealed = this.#answered(this.shown).flatMap(({ reveal }) => reveal);
    return focus ? [focus, ...revealed, ...others] : [];
  }

  /**
   * Undo what the present step set, and set what another needs.
   * @param {number} step
   */
  goTo(step) {
    const { state, chosen } = this.#session;
    if (!state?.lab.steps[step - 1]) return;
    const { lab, values } = state;
    const usual = defaultsOf(lab, 0);
    const { table } = chosen;
    const entry = tableOf(table)?.entry ?? bundledEntry(table);
    const { set, questions } = lab.steps[values.step - 1];
    const wasSet = Object.assign({}, set, ...questions.map(({ sets }) => sets));
    const undone = Object.fromEntries(Object.keys(wasSet).map((key) => [key, usual[key]]));
    if (wasSet.data && accepts(lab.settings.data, entry)) Object.assign(undone, table);
    Object.assign(undone, modelAt(chosen, lab, step));
    const kept = workOf(lab, values).filter((key) => lab.settings[key].isKept);
    const work = Object.fromEntries(kept.map((key) => [key, values[key]]));
    const then = this.#answered(lab.steps[step - 1]).map((question) => question.sets);
    this.#session.set(Object.assign(undone, lab.steps[step - 1].set, ...then, work, { step }));
  }

  /**
   * Return the student's answer to a question, if they have given one.
   * @param {string} question
   */
  given(question) {
    return answerTo(this.#session.state?.id ?? "", question);
  }

  /**
   * @param {string} question
   * @param {string} [choice] none to forget the answer
   */
  record(question, choice) {
    recordAnswer(this.#session.state?.id ?? "", question, choice);
  }

  /**
   * Answer one of the step's questions and show what follows; with no choice, put it again.
   * @param {string} question
   * @param {string} [choice]
   */
  answer(question, choice) {
    this.record(question, choice);
    this.follow(question);
  }

  /**
   * Set what a question's answer brings, or undo that if it has none.
   * @param {string} question
   */
  follow(question) {
    if (!this.#session.state) return;
    const { lab, values } = this.#session.state;
    const sets = this.shown?.questions.find((each) => each.id === question)?.sets ?? {};
    const before = defaultsOf(lab, values.step);
    const undone = Object.fromEntries(Object.keys(sets).map((key) => [key, before[key]]));
    const isOpen = this.given(question) === undefined;
    this.#session.set({ ...(isOpen ? undone : sets), step: values.step });
  }

  /** @param {import("../../labs/kit/lab.js").Step} [step] */
  #answered(step) {
    return step?.questions.filter(({ id }) => this.given(id) !== undefined) ?? [];
  }

  /**
   * Return the lab after this one or before it, if there is one.
   * @param {number} direction 1 or -1
   * @returns {(typeof LABS)[number] | undefined}
   */
  labBeside(direction) {
    return LABS[LABS.findIndex(({ id }) => id === this.#session.state?.id) + direction];
  }

  /**
   * Go a step on or back; past either end, to the nearest step of the lab beside this one.
   * @param {number} direction
   * @param {boolean} mayLeave
   */
  async turn(direction, mayLeave) {
    while (this.#crossing) await this.#crossing;
    const { state, shown } = this.#session;
    const step = state?.values.step + direction;
    if (state?.lab.steps[step - 1]) return this.goTo(step);
    const page =
      shown && shown.id === state?.id && state.lab.turn?.(shown.result, state.values, direction);
    if (page) return this.#session.set(page);
    const beside = this.labBeside(direction);
    if (!mayLeave || !beside) return;
    const keys = new URLSearchParams({ lab: beside.id });
    this.#crossing = this.#session.visit(keys, direction < 0 ? Infinity : 1).finally(() => {
      this.#crossing = null;
    });
  }
}
