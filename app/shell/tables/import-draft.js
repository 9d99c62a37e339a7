/** How a student's file is to be read and what is to be predicted, until they use it. No DOM. */

import { accepts } from "../../labs/kit/settings.js";
import { DEFAULT_LAB } from "../address.js";
import { DialogState } from "../dialog-state.js";
import { askAbout, linkedChoices } from "./files.js";
import { ownKeys, tableOf, useOwn } from "./tables.js";
import { giveawayNote } from "./wording.js";

/**
 * @import { Session } from "../session.js"
 * @import { TableFile } from "./files.js"
 * @import { Choices } from "./tables.js"
 * @typedef {{ name: string, kind: string, missing: number, examples: string[], isClasses: boolean }} Column
 * @typedef {{ separator: string | null, sheet: string | null, sheets: string[] }} Origin
 * @typedef {{ rows: number, columns: Column[], response: string, notes: string[] } & Origin} Found
 */

const USUAL_HOLDOUT = 25;

export class ImportDraft extends DialogState {
  /** @type {Found | null} */
  found = null;
  /** Where the reader found a table that it refused. @type {Origin | undefined} */
  refused;
  /** Why some columns do not suit the response. @type {Map<string, string>} */
  unsuited = new Map();
  /** @type {string[]} */
  advice = [];
  /** The ticks that the student has changed. @type {Map<string, boolean>} */
  ticks = new Map();

  /**
   * @param {Session} session
   * @param {TableFile} file
   * @param {Choices} choices those made before, if any
   * @param {() => void} onChange
   */
  constructor(session, file, { response = "", classes, predictors, options = {} }, onChange) {
    super(onChange);
    this.session = session;
    this.file = file;
    this.response = response;
    this.classes = classes;
    this.options = options;
    this.earlierPredictors = predictors;
    const { awaited, state, chosen } = session;
    const inUse = awaited ?? (state?.values.data === "own" ? state.values : null);
    /** @type {number} */
    this.holdout = inUse?.holdout ?? chosen.settings.own?.holdout ?? USUAL_HOLDOUT;
  }

  /** The response's column. */
  get target() {
    const columns = this.found?.columns ?? [];
    return columns.find(({ name }) => name === this.response) ?? columns[0];
  }

  get isClasses() {
    return this.target.kind === "text" || (this.classes ?? this.target.isClasses);
  }

  /** Read the file for the first time: as a link that waits for it says, if it can be read so. */
  async start() {
    const { awaited } = this.session;
    if (!awaited) return this.read(this.response ? this.options : { active_first: true });
    try {
      const linked = await linkedChoices(this.file, awaited);
      const { options = {}, response = "", classes, predictors } = linked;
      Object.assign(this, { response, classes, earlierPredictors: predictors });
      await this.read(options);
    } catch (error) {
      await this.read(this.options);
      this.problem ||= `This file cannot be read as the link's was. ${/** @type {Error} */ (error).message}`;
      this.onChange();
    }
  }

  /** @param {Record<string, any>} options */
  read(options) {
    return this.attempt(async () => {
      /** @type {Found} */
      const found = await askAbout("preview_table", this.file, options).catch((error) => {
        this.refused = error.cause;
        throw error;
      });
      const isOtherSheet = this.found && this.found.sheet !== found.sheet;
      // The sheet is named, so that links and scripts do not rest on which one was left in front.
      const { active_first, ...chosen } = options;
      if (found.sheets.length > 1) chosen.sheet = found.sheet;
      Object.assign(this, { found, options: chosen });
      if (isOtherSheet || !found.columns.some(({ name }) => name === this.response)) {
        const { response } = found;
        Object.assign(this, { response, classes: undefined, earlierPredictors: undefined });
      }
      await this.#advise();
    });
  }

  /**
   * Read the file in another way, which may give other columns.
   * @param {Choices["options"]} changes
   */
  reread(changes) {
    return this.read({ ...this.options, kinds: undefined, ...changes });
  }

  /**
   * @param {string} name of a column
   * @param {string} kind to read it as; none to have it guessed
   */
  setKind(name, kind) {
    const others = Object.entries(this.options.kinds ?? {}).filter(([other]) => other !== name);
    const kinds = Object.fromEntries(kind ? [...others, [name, kind]] : others);
    return this.read({ ...this.options, kinds });
  }

  /** @param {Pick<Choices, "response" | "classes">} target */
  predict(target) {
    Object.assign(this, target);
    return this.attempt(() => this.#advise());
  }

  async #advise() {
    const { response, classes, options } = this;
    this.advice = [];
    const choices = { response, classes, options };
    const { unsuited, notes, giveaways } = await askAbout("advise_on_table", this.file, choices);
    this.unsuited = new Map(unsuited);
    this.advice = [...giveaways.map(giveawayNote), ...notes];
  }

  /** @param {string} name of a column */
  isPredictor(name) {
    const isTicked = this.ticks.get(name) ?? this.earlierPredictors?.includes(name);
    return name !== this.response && (isTicked ?? !this.unsuited.has(name));
  }

  /**
   * Make the file the student's table, and show it.
   * @param {() => void} onUsed
   */
  use(onUsed) {
    return this.attempt(async () => {
      const names = this.found?.columns.map(({ name }) => name) ?? [];
      const isKept = await useOwn(this.file, {
        response: this.response,
        predictors: names.filter((name) => this.isPredictor(name)),
        classes: this.isClasses,
        options: this.options,
        names,
        sheets: this.found?.sheets,
      });
      onUsed();
      await showOwn(this.session, this.holdout);
      if (!isKept)
        this.session.problems.push(
          "This browser would not store the table, so it lasts until you leave.",
        );
    });
  }
}

/**
 * Turn to the student's table, at the settings of any link that waited for it.
 * @param {Session} session
 * @param {number} holdout
 */
async function showOwn(session, holdout) {
  const { state, awaited, chosen } = session;
  const table = { data: "own", ...ownKeys({ data: "own" }) };
  session.chosen = { ...chosen, table, settings: { ...chosen.settings, own: { holdout } } };
  if (!state || !accepts(state.lab.settings.data, tableOf(table)?.entry)) {
    await session.visit(new URLSearchParams({ lab: DEFAULT_LAB }));
    session.problems.push(
      "That lab cannot use a table of this kind, so here it is in one that can.",
    );
    return;
  }
  const { settings } = state.lab;
  const keys = session.keysOf({ ...state, values: awaited ?? state.values });
  const stale = Object.keys(settings).filter((key) => settings[key].resetBy?.includes("data"));
  for (const key of [...Object.keys(table), "holdout", ...(awaited ? [] : stale)]) keys.delete(key);
  await session.turnTo(keys, table);
}
