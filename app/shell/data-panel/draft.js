/** The choices in the Data panel, which change nothing until they are used. No DOM. */

import { bundledEntry, datasetOf, UNPREPARED } from "../../labs/kit/data.js";
import { accepts } from "../../labs/kit/settings.js";
import { sharedPython } from "../../runtime/shared-python.js";
import { DialogState } from "../dialog-state.js";
import { askAbout } from "../tables/files.js";
import { loadPublic, preparedKeys, tableOf, useOwn } from "../tables/tables.js";

/**
 * @import { TableSummary } from "#generated/kit.js"
 * @import { Session } from "../session.js"
 * @import { Choices } from "../tables/tables.js"
 * @import { TableFile } from "../tables/files.js"
 * @typedef {"number" | "log" | "cut" | "classes"} Form
 * @typedef {"share" | "count" | "first"} Split
 * @typedef {{ unsuited: [string, string][], notes: string[], giveaways: string[], rows: number, classes: [string, number][] }} Advice
 */

export class Draft extends DialogState {
  response = "";
  /** @type {Form} */
  form = "number";
  /** @type {number | null} */
  above = null;
  /** @type {Set<string>} */
  predictors = new Set();
  /** @type {Advice | null} */
  advice = null;
  #asked = 0;

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    super(onChange);
    const { values = {}, lab } = session.state ?? {};
    this.session = session;
    this.values = values;
    this.setting = lab?.settings.data;
    this.entry = datasetOf(values);
    this.canPrepare =
      !this.entry.isSimulated && this.setting?.kind === "dataset" && this.setting.tables !== "none";
    this.canHoldOut = this.canPrepare && "train" in values;
    this.table = tableOf(values);
    this.file = this.table?.file ?? values.data;
    const drawn = { n_rows: values.rows, noise: values.noise, seed: values.seed };
    this.options = this.entry.isSimulated ? drawn : (this.table?.choices.options ?? {});
    const [nTrain, first] = (values.train ?? "").split("-").reverse();
    /** @type {Split} */
    this.split = first ? "first" : nTrain ? "count" : "share";
    this.nTrain = nTrain;
    this.holdout = values.holdout;
    /** @type {TableSummary | null} */
    this.summary = null;
  }

  get target() {
    return this.summary?.columns.find(({ name }) => name === this.response);
  }

  /** @returns {Choices} */
  get choices() {
    const names = this.summary?.columns.map(({ name }) => name) ?? [];
    return {
      ...this.table?.choices,
      options: this.table?.choices.options ?? {},
      names,
      response: this.response,
      predictors: names.filter((name) => name !== this.response && this.predictors.has(name)),
      classes: this.form === "classes",
      log: this.form === "log",
      above: this.form === "cut" ? this.above : null,
    };
  }

  /** Read the table, and start from the choices that are in use. */
  start() {
    return this.attempt(async () => {
      /** @type {TableSummary} */
      const summary = await askAbout("summarise_table", this.file, this.options);
      const { response, predictors, log, above = null } = this.table?.choices ?? {};
      Object.assign(this, { summary, above, response: response ?? summary.response });
      const usual = this.entry.isClasses ? "classes" : "number";
      this.form = log ? "log" : above === null ? usual : "cut";
      this.predictors = new Set(predictors ?? summary.columns.map(({ name }) => name));
      if (!this.canPrepare) return;
      await this.#advise();
      const wereGuessed = !predictors && !bundledEntry(this.values);
      for (const [name] of (wereGuessed && this.advice?.unsuited) || [])
        this.predictors.delete(name);
    });
  }

  /**
   * Predict another column. The old response is left out, since it is seldom known beforehand.
   * @param {string} response
   */
  predict(response) {
    this.predictors.delete(this.response);
    this.response = response;
    return this.change({ form: this.target?.isClasses ? "classes" : "number", above: null });
  }

  /** @param {Partial<Pick<Draft, "form" | "above">>} changes */
  change(changes) {
    Object.assign(this, changes);
    if (this.form === "cut" && !("above" in changes)) this.above ??= this.target?.median ?? null;
    return this.attempt(() => this.#advise());
  }

  async #advise() {
    const asked = ++this.#asked;
    this.advice = null;
    if (this.form === "cut" && this.above === null) throw new Error("Type the value to cut at.");
    const advice = await askAbout("advise_on_table", this.file, this.choices).catch((error) => {
      if (asked === this.#asked) throw error;
    });
    if (asked === this.#asked) this.advice = advice;
  }

  /**
   * Make the choices the lab's, unless there is a problem with them.
   * @param {() => void} onUsed
   */
  use(onUsed) {
    return this.attempt(async () => {
      if (!this.advice) await this.#advise();
      if (!this.choices.predictors?.length) throw new Error("Tick at least one predictor.");
      if (!accepts(this.setting, { ...this.entry, isClasses: !!this.advice?.classes.length }))
        throw new Error("This lab needs classes to predict. Cut the response into two.");
      const testRows = this.canHoldOut ? await this.#testRows() : {};
      const keys = await this.session.unlessMoved(this.#load());
      if (!keys) return;
      onUsed();
      this.session.set({ data: this.values.data, ...keys, ...testRows });
    });
  }

  async #testRows() {
    if (this.split === "share") return { holdout: this.holdout, train: "" };
    if (!/^[1-9]\d{0,5}$/.test(this.nTrain))
      throw new Error("Type a whole number of training rows.");
    const train = this.split === "first" ? `first-${this.nTrain}` : this.nTrain;
    await sharedPython().ask("check_training_rows", train, this.advice?.rows);
    return { train };
  }

  /** Have Python prepare the table, and return the keys that name it. */
  async #load() {
    const { choices, values } = this;
    const keys = preparedKeys(choices);
    if (values.data === "own") await useOwn(/** @type {TableFile} */ (this.file), choices);
    else if (this.#isAsBundled()) return UNPREPARED;
    else await loadPublic({ ...values, ...keys });
    return keys;
  }

  #isAsBundled() {
    const { response, predictors = [], names = [] } = this.choices;
    const bundled = bundledEntry(this.values);
    const isUsual = this.form === (bundled?.isClasses ? "classes" : "number");
    return (
      !!bundled &&
      isUsual &&
      response === this.summary?.response &&
      predictors.length === names.length - 1
    );
  }
}
