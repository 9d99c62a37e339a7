/** Asking Python about a state, and keeping the newest answer on screen. */

import { Channel } from "../runtime/channel.js";
import { Died } from "../runtime/errors.js";
import { sharedPython, startUp } from "../runtime/shared-python.js";
import { defaultsOf, fittedOf } from "./link.js";
import { previewOf, viewAt } from "./preview.js";
import { supply, tableOf } from "./tables/tables.js";

/**
 * @import { Lab } from "../labs/kit/lab.js"
 * @import { Values } from "../labs/kit/settings.js"
 * @typedef {{ id: string, lab: Lab, values: Values }} State
 *
 * @typedef {object} Answered
 * @property {string} key of the run that it comes from
 * @property {any} result
 * @property {number} serial Python's number for the result
 * @property {Record<string, any>} facts
 * @property {Record<string, string>} words the lesson step's texts, as Markdown
 * @property {string} view that the facts and the words are for
 * @property {boolean} isComplete
 * @property {boolean} [isPreview]
 *
 * @typedef {State & Answered} Shown
 *
 * @typedef {object} Run
 * @property {string} key
 * @property {number} started
 * @property {string} activity
 * @property {number} progress
 * @property {"working" | "settled" | "stopped"} status
 */

/**
 * Return a state as bridge.py takes it.
 * @param {State} state
 */
export function viewText({ id, lab, values }) {
  const texts = lab.steps[values.step - 1]?.texts ?? {};
  return JSON.stringify({ lab: id, values: { ...values, table: tableOf(values)?.token }, texts });
}

/**
 * Return what two states share if they have the same result.
 * @param {State} state
 */
export const runKey = ({ id, lab, values }) =>
  JSON.stringify([id, fittedOf(lab, values), tableOf(values)?.token]);

/** A drag that has not moved for this long is at rest. */
const REST_MS = 60;

export class Results {
  /** What is asked for. @type {State | null} */
  state = null;
  /** What is on screen, which stays until there is something newer. @type {Shown | null} */
  shown = null;
  /** @type {Run | null} */
  run = null;
  /**
   * Passing state, such as a hover, that belongs to the result on screen.
   * @type {Record<string, any>}
   */
  ui = {};
  /** @type {string | null} */
  failure = null;
  /** Whether the settings come from a drag that is not yet final. */
  isInDrag = false;
  channel = new Channel(sharedPython);
  #isFetchingFacts = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #restTimer;
  /** @type {import("./preview.js").Preview | null} */
  #preview = null;

  /** @param {(changed?: string) => void} onChange told which keys changed, if the link should follow, or "" if it has been followed */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** Whether what is on screen comes from the present request, even if only in part. */
  get isShowingRun() {
    return !!this.shown && this.shown.key === this.run?.key;
  }

  /** Whether the facts and the words have caught up with the view-only settings. */
  get hasFacts() {
    return !this.shown || this.shown.view === viewText(this.shown);
  }

  /** @param {Record<string, any>} changes */
  setUi(changes) {
    if (Object.entries(changes).every(([key, value]) => (this.ui[key] ?? null) === value)) return;
    this.ui = { ...this.ui, ...changes };
    this.onChange();
  }

  /**
   * Give Python some values that are no keys, for the facts alone.
   * @param {Values} values
   */
  report(values) {
    const { state } = this;
    if (!state || Object.keys(values).every((key) => values[key] === state.values[key])) return;
    this.state = { ...state, values: { ...state.values, ...values } };
    this.refresh();
  }

  /** Stop working, and keep what is done. */
  stop() {
    this.channel.ask(null);
    if (this.run?.status === "working") this.run.status = "stopped";
    this.onChange();
  }

  /** Stop, and free what Python keeps for this lab. */
  close() {
    this.stop();
    this.run = null;
    if (this.shown && startUp.isReady)
      sharedPython()
        .call("close", this.channel.number)
        .catch(() => {});
  }

  /** Ask Python again, from the start. */
  rerun() {
    this.run = null;
    this.refresh();
  }

  /**
   * Ask Python, which refits nothing if only view-only settings have changed.
   * @param {string} [changed]
   */
  refresh(changed) {
    const { state } = this;
    if (!state) return;
    const key = runKey(state);
    if (key !== this.run?.key) {
      this.run = { key, started: performance.now(), activity: "", progress: 0, status: "working" };
      this.failure = null;
      this.#ask(state, this.run);
      if (!startUp.isReady && (this.shown?.isPreview ?? true)) this.#showPreview(state, key);
    }
    if (this.shown?.key === key) {
      Object.assign(this.shown, state);
      this.#fetchFacts();
    }
    this.onChange(changed);
  }

  /**
   * @param {State} asked
   * @param {string} key
   */
  async #showPreview({ id, lab, values }, key) {
    const fitted = (/** @type {Values} */ values) => JSON.stringify(fittedOf(lab, values));
    if (fitted(values) !== fitted(defaultsOf(lab, 1))) return;
    const preview = await previewOf(id);
    const { state } = this;
    if (!preview || !state || this.run?.key !== key || !(this.shown?.isPreview ?? true)) return;
    const [{ values: built, facts, words }] = preview.views;
    if (fitted({ ...values, ...built }) !== fitted(values)) return;
    const answer = { result: preview.result, serial: 0, facts, words, view: "" };
    this.#preview = preview;
    this.shown = { ...state, ...answer, key, isComplete: preview.isComplete, isPreview: true };
    this.#fetchFacts();
    this.onChange();
  }

  /** Fetch the facts and the words for the result on screen, as it is now viewed. */
  async #fetchFacts() {
    const { shown } = this;
    const built = shown?.isPreview && this.#preview && viewAt(this.#preview, shown.values);
    if (built)
      Object.assign(shown, { facts: built.facts, words: built.words, view: viewText(shown) });
    if (!shown || shown.isPreview || this.hasFacts || this.#isFetchingFacts) return;
    const [view, { serial }] = [viewText(shown), shown];
    this.#isFetchingFacts = true;
    const answer = await sharedPython()
      .call("look", this.channel.number, view, serial)
      .catch((error) => (error instanceof Died ? { isLost: true } : { problem: error.message }));
    this.#isFetchingFacts = false;
    if (answer.problem) this.failure = answer.problem;
    else if (answer.isLost) {
      if (this.run?.status !== "working") this.rerun();
    } else if (this.shown?.serial !== serial) this.#fetchFacts();
    else if (answer.facts) {
      Object.assign(this.shown, answer, { view });
      this.#fetchFacts();
    }
    // A drag's next move shows these facts, so they need a drawing of their own only if it rests.
    clearTimeout(this.#restTimer);
    if (this.isInDrag) this.#restTimer = setTimeout(() => this.onChange(), REST_MS);
    else this.onChange();
  }

  /**
   * @param {State} state
   * @param {Run} run
   */
  #ask(state, run) {
    const table = tableOf(state.values);
    let viewed = state;
    /** @type {{ result: any, serial: number, facts: any, words: any, view: string } | undefined} */
    let newest;
    const latest = () => {
      if (this.state && this.run?.key === run.key) viewed = this.state;
      return viewed;
    };
    const fail = (/** @type {string} */ message) => {
      if (this.run === run) this.failure = message;
      this.onChange();
    };
    this.channel.ask({
      start: "run_lab",
      view: () => viewText(latest()),
      prepare: (python) => Promise.all([python.addLab(state.id), table && supply(python, table)]),
      onFailure: (error) => fail(error.message),
      onAnswer: ({ result, serial = 0, facts = {}, words = {}, problem, ...task }, view) => {
        if (this.state?.id !== state.id) return;
        if (problem) return fail(problem);
        if (result) newest = { result, serial, facts, words, view };
        // A whole preview stays until the work is done. The last answer may bring no new result.
        const onPreview = this.shown?.isPreview && this.shown.key === run.key;
        const isBehind = onPreview && this.shown?.isComplete && !task.isSettled;
        if (newest && !isBehind && (result || onPreview)) {
          // An answer that has been overtaken is still newer than the picture: show it meanwhile.
          if (this.shown?.key !== run.key) this.ui = {};
          this.shown = { ...latest(), ...newest, key: run.key, isComplete: !!task.isSettled };
          this.#fetchFacts();
        } else if (run.status !== "working") return;
        const { activity = "", progress = 0, isSettled } = task;
        // Progress alone is worth a drawing only now and then.
        const hasMoved =
          activity !== run.activity || Math.floor(25 * progress) !== Math.floor(25 * run.progress);
        Object.assign(run, { activity, progress }, isSettled && { status: "settled" });
        if (isSettled && this.shown?.key === run.key) this.shown.isComplete = true;
        if (result || isSettled || hasMoved) this.onChange();
      },
    });
  }
}
