/** What one <tree-lab> is showing: its lab, its settings, and Python's answer to them. No DOM. */

import { LABS, LANDING } from "../labs/index.js";
import { spell } from "../labs/shared/settings.js";
import { Channel } from "../runtime/channel.js";
import { brief, declarationsOf, defaultsOf, readKeys, writeKeys } from "./link.js";

/**
 * @import { Values } from "../labs/shared/settings.js"
 * @import { Lab } from "./link.js"
 * @typedef {{ id: string, lab: Lab, values: Values }} State
 * @typedef {State & { result: Record<string, any>, isComplete: boolean }} Shown
 * @typedef {{ key: string, started: number, progress: number, status: "working" | "settled" | "stopped" }} Run
 */

export class Session {
  /** What is asked for. @type {State | null} */
  state = null;
  /** What is on screen, which stays until there is something newer. @type {Shown | null} */
  shown = null;
  /** @type {Run | null} */
  run = null;
  /** @type {Record<string, any>} */
  ui = {};
  /** What was wrong with the link. @type {string[]} */
  problems = [];
  /** @type {string | null} */
  failure = null;
  /** The data set that the student chose, which follows them from lab to lab. @type {string | null} */
  #chosenData = null;
  #channel = new Channel();
  #shownKey = "";
  #openings = 0;
  #isOpening = false;
  #onChange;

  /** @param {(changed?: string) => void} onChange told which keys changed, if the link should follow */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Whether live Python's answer to the present settings is what `shown` holds. */
  get isSettled() {
    return !this.#isOpening && !!this.run && this.run.status !== "working";
  }

  /** Whether what is on screen comes from the present request, even if only in part. */
  get isShowingRun() {
    return this.#shownKey === this.run?.key;
  }

  /** The keys of a link to what is asked for. */
  get keys() {
    const { state } = this;
    return state ? writeKeys(state.id, state.lab, state.values) : new URLSearchParams();
  }

  /** Go to what a link's keys describe. @param {URLSearchParams} keys @param {Values} [carried] values to keep if the lab takes them */
  async open(keys, carried) {
    const opening = ++this.#openings;
    const wanted = keys.get("lab") ?? LANDING;
    const entry = LABS.find(({ id }) => id === wanted) ?? LABS.find(({ id }) => id === LANDING);
    this.#isOpening = true;
    this.#onChange();
    const lab = (await entry?.load().catch(() => null))?.lab;
    if (opening !== this.#openings) return;
    this.#isOpening = false;
    if (!entry || !lab) {
      this.failure = "A part of the site could not be fetched. Check the connection, and reload.";
      return this.#onChange();
    }
    const { values, problems } = readKeys(lab, keys);
    if (entry.id !== wanted)
      problems.unshift(`“lab” names no lab: “${brief(wanted)}”; using ${LANDING}.`);
    const declarations = declarationsOf(lab);
    for (const [key, value] of Object.entries(carried ?? {})) {
      const kept = keys.has(key) ? undefined : declarations[key]?.parse(spell(value));
      if (kept !== undefined) values[key] = kept;
    }
    if (!carried && values.data !== defaultsOf(lab, values.step).data)
      this.#chosenData = values.data;
    this.state = { id: entry.id, lab, values };
    this.problems = problems;
    this.ui = {};
    this.#refresh(carried && "lab");
  }

  /** Go to another lab, keeping the student's data set and how the page looks. @param {URLSearchParams} keys */
  visit(keys) {
    const { hide, theme, seed = 1 } = this.state?.values ?? {};
    return this.open(keys, { hide, theme, seed, data: this.#chosenData });
  }

  /** @param {Values | ((now: Values) => Values)} wanted */
  set(wanted, isFinal = true) {
    if (!this.state) return;
    const { lab, values } = this.state;
    const changes = typeof wanted === "function" ? wanted(values) : wanted;
    if ("data" in changes && !("step" in changes)) this.#chosenData = changes.data;
    const next = { ...values };
    for (const [key, { resetBy, initial }] of Object.entries(lab.settings)) {
      if (resetBy?.some((cause) => cause in changes && changes[cause] !== values[cause])) {
        next[key] = initial;
      }
    }
    this.state = { ...this.state, values: { ...next, ...changes } };
    this.problems = [];
    this.#refresh(isFinal ? Object.keys(changes).join() : undefined);
  }

  /** Undo what the present step set, and set what another needs. @param {number} step */
  goToStep(step) {
    const { lab, values } = this.state ?? {};
    if (!lab?.steps[step - 1] || !values) return;
    const usual = defaultsOf(lab, 0);
    usual.data = lab.settings.data?.parse(this.#chosenData ?? "") ?? usual.data;
    const undone = Object.keys(lab.steps[values.step - 1].set ?? {}).map((key) => [
      key,
      usual[key],
    ]);
    this.set({ ...Object.fromEntries(undone), ...lab.steps[step - 1].set, step });
  }

  /** @param {Record<string, any>} changes */
  setUi(changes) {
    if (Object.entries(changes).every(([key, value]) => (this.ui[key] ?? null) === value)) return;
    this.ui = { ...this.ui, ...changes };
    this.#onChange();
  }

  /** Stop working, and keep what is done. */
  stop() {
    this.#channel.ask(null);
    if (this.run?.status === "working") this.run.status = "stopped";
    this.#onChange();
  }

  /** Ask Python again, from the start. */
  rerun() {
    this.run = null;
    this.#refresh();
  }

  /** @param {string} [changed] */
  #refresh(changed) {
    const { state } = this;
    if (!state) return;
    const declarations = declarationsOf(state.lab);
    const fitted = Object.entries(state.values).filter(([key]) => !declarations[key].viewOnly);
    const key = JSON.stringify([state.id, fitted]);
    if (key !== this.run?.key) {
      this.run = { key, started: performance.now(), progress: 0, status: "working" };
      this.failure = null;
      this.#ask(state, this.run, Object.fromEntries(fitted));
    }
    if (this.shown && key === this.#shownKey) this.shown.values = state.values;
    this.#onChange(changed);
  }

  /** @param {State} state @param {Run} run @param {Values} settings */
  #ask(state, run, settings) {
    /** @type {Shown} */
    const shown = { ...state, result: {}, isComplete: false };
    const fail = (/** @type {string} */ message) => {
      if (this.run === run) this.failure = message;
      this.#onChange();
    };
    this.#channel.ask({
      lab: state.id,
      settings,
      onFailure: (error) => fail(error.message.trim().split("\n").at(-1) ?? ""),
      onAnswer: ({ update, progress, done, problem }) => {
        if (run.status === "stopped" || this.state?.id !== state.id) return;
        if (problem) return fail(problem);
        if (update) {
          // An answer that has been overtaken is still newer than the picture: show it meanwhile.
          if (this.shown !== shown) this.ui = {};
          if (this.run === run) shown.values = this.state.values;
          shown.result = { ...shown.result, ...update };
          this.shown = shown;
          this.#shownKey = run.key;
        } else if (run.status === "settled") return;
        run.progress = progress ?? run.progress;
        if (done || update?.settled) {
          run.status = "settled";
          shown.isComplete = true;
        }
        this.#onChange();
      },
    });
  }
}
