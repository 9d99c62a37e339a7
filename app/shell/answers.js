/** Asking Python about a state, and keeping the newest answer on screen. */

import { LANDING } from "../labs/index.js";
import { Channel } from "../runtime/channel.js";
import { startUp } from "../runtime/shared-python.js";
import { fittedOf } from "./link.js";
import { supply, tableOf } from "./tables/tables.js";

/**
 * @import { Values } from "../labs/kit/settings.js"
 * @typedef {{ id: string, lab: import("./link.js").Lab, values: Values }} State
 * @typedef {State & { key: string, result: Record<string, any>, isComplete: boolean, isPreview?: boolean }} Shown
 * @typedef {{ key: string, started: number, progress: number, status: "working" | "settled" | "stopped" }} Run
 */

export class Answers {
  /** What is asked for. @type {State | null} */
  state = null;
  /** What is on screen, which stays until there is something newer. @type {Shown | null} */
  shown = null;
  /** @type {Run | null} */
  run = null;
  /** Passing state, such as a hover, that belongs to the result on screen. @type {Record<string, any>} */
  ui = {};
  /** @type {string | null} */
  failure = null;
  #channel = new Channel();

  /** @param {(changed?: string) => void} onChange told which keys changed, if the link should follow, or "" if it has been followed */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** Whether what is on screen comes from the present request, even if only in part. */
  get isShowingRun() {
    return !!this.shown && this.shown.key === this.run?.key;
  }

  /** @param {Record<string, any>} changes */
  setUi(changes) {
    if (Object.entries(changes).every(([key, value]) => (this.ui[key] ?? null) === value)) return;
    this.ui = { ...this.ui, ...changes };
    this.onChange();
  }

  /** Stop working, and keep what is done. */
  stop() {
    this.#channel.ask(null);
    if (this.run?.status === "working") this.run.status = "stopped";
    this.onChange();
  }

  /** Ask Python again, from the start. */
  rerun() {
    this.run = null;
    this.refresh();
  }

  /** Ask Python, unless only view-only settings have changed. @param {string} [changed] */
  refresh(changed) {
    const { state } = this;
    if (!state) return;
    const settings = { ...fittedOf(state.lab, state.values), table: tableOf(state.values)?.token };
    const key = JSON.stringify([state.id, settings]);
    if (key !== this.run?.key) {
      this.run = { key, started: performance.now(), progress: 0, status: "working" };
      this.failure = null;
      this.#ask(state, this.run, settings);
      if (!startUp.isReady && !this.shown && state.id === LANDING) this.#showPreview(key);
    }
    if (this.shown?.key === key) this.shown.values = state.values;
    this.onChange(changed);
  }

  /** @param {string} key */
  async #showPreview(key) {
    const preview = await import("./preview.js").catch(() => null);
    const isFor = preview && key === JSON.stringify([preview.lab, preview.settings]);
    if (!isFor || !this.state || this.shown || this.run?.key !== key) return;
    this.shown = {
      ...this.state,
      key,
      result: preview.result(),
      isComplete: true,
      isPreview: true,
    };
    this.onChange();
  }

  /** @param {State} state @param {Run} run @param {Values} settings */
  #ask(state, run, settings) {
    /** @type {Shown} */
    const shown = { ...state, key: run.key, result: {}, isComplete: false };
    const table = tableOf(state.values);
    const fail = (/** @type {string} */ message) => {
      if (this.run === run) this.failure = message;
      this.onChange();
    };
    this.#channel.ask({
      lab: state.id,
      settings,
      prepare: async (python) => table && supply(python, table),
      onFailure: (error) => fail(error.message.trim().split("\n").at(-1) ?? ""),
      onAnswer: ({ update, progress, done, problem }) => {
        if (run.status === "stopped" || this.state?.id !== state.id) return;
        if (problem) return fail(problem);
        if (update) {
          // An answer that has been overtaken is still newer than the picture: show it meanwhile.
          if (this.shown?.key !== run.key) this.ui = {};
          if (this.run?.key === run.key) shown.values = this.state.values;
          shown.result = { ...shown.result, ...update };
          this.shown = shown;
        } else if (run.status === "settled") return;
        const before = run.progress;
        run.progress = progress ?? before;
        if (done || update?.settled) {
          run.status = "settled";
          shown.isComplete = true;
        }
        // Progress alone is worth a drawing only now and then.
        if (update || done || Math.floor(25 * before) !== Math.floor(25 * run.progress))
          this.onChange();
      },
    });
  }
}
