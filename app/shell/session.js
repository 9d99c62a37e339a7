/** Which lab and settings one <tree-lab> is at, and the ways of going to others. No DOM. */

import { LABS, LANDING } from "../labs/index.js";
import { DATASETS } from "../labs/shared/data.js";
import { spell } from "../labs/shared/settings.js";
import { Answers } from "./answers.js";
import { brief, declarationsOf, defaultsOf, readKeys, writeKeys } from "./link.js";
import { byName } from "./tables/columns.js";
import { resolveTable } from "./tables/resolve.js";
import { ownKeys, ownPredictors, tableOf } from "./tables/tables.js";

/** @import { Values } from "../labs/shared/settings.js" */

export class Session extends Answers {
  /** What was wrong with the link. @type {string[]} */
  problems = [];
  /** The keys of a link that waits for its maker's file to be opened. @type {URLSearchParams | null} */
  awaitingFile = null;
  /** The data that the student chose, which follow them from lab to lab. @type {Values} */
  #chosen = {};
  #openings = 0;
  #isOpening = false;

  /** Whether live Python's answer to the present settings is what `shown` holds. */
  get isSettled() {
    return !this.#isOpening && !!this.run && this.run.status !== "working";
  }

  /** The keys of a link to what is asked for. */
  get keys() {
    const { state } = this;
    return state
      ? writeKeys(state.id, state.lab, state.values, ownPredictors(state.values))
      : new URLSearchParams();
  }

  /** Go to what a link's keys describe. @param {URLSearchParams} keys @param {Values} [carried] values to keep if the lab takes them */
  async open(keys, carried) {
    const opening = ++this.#openings;
    const wanted = keys.get("lab") ?? LANDING;
    const entry = LABS.find(({ id }) => id === wanted) ?? LABS.find(({ id }) => id === LANDING);
    this.#isOpening = true;
    this.onChange();
    const lab = (await entry?.load().catch(() => null))?.lab;
    const read = lab && (await this.#read(lab, keys, carried ?? {}));
    if (opening !== this.#openings) return;
    this.#isOpening = false;
    if (!entry || !lab || !read) {
      Object.assign(this, { state: null, run: null, failure: UNFETCHED });
      return this.onChange();
    }
    const { values, problems, needsFile } = read;
    if (entry.id !== wanted)
      problems.unshift(`“lab” names no lab: “${brief(wanted)}”; using ${LANDING}.`);
    const isChosen = values.data !== defaultsOf(lab, values.step).data;
    if (!carried && isChosen) this.#choose(values);
    if (!carried && !isChosen && !lab.steps[values.step - 1]?.set?.data) this.#chosen = {};
    this.state = { id: entry.id, lab, values };
    Object.assign(this, { problems, awaitingFile: needsFile ? keys : null, ui: {} });
    this.refresh(carried && "lab");
  }

  /** @param {import("./link.js").Lab} lab @param {URLSearchParams} keys @param {Values} carried */
  async #read(lab, keys, carried) {
    const { values, problems } = readKeys(lab, keys);
    const declarations = declarationsOf(lab);
    for (const [key, value] of Object.entries(carried)) {
      const kept = keys.has(key) ? undefined : declarations[key]?.parse(spell(value));
      if (kept !== undefined) values[key] = kept;
    }
    const fault = await resolveTable(values, lab.settings.data);
    for (const [key, { isColumn }] of Object.entries(lab.settings)) {
      if (isColumn) values[key] = byName(ownPredictors(values), values[key]);
    }
    if (!fault) return { values, problems, needsFile: false };
    const { hide, theme, step } = values;
    if (keys.has("data")) problems.push(fault.problem);
    const needsFile = keys.has("data") && fault.needsFile;
    return { values: Object.assign(defaultsOf(lab, step), { hide, theme }), problems, needsFile };
  }

  /** @param {Values} values */
  #choose({ data, target, task, holdout }) {
    const isBundled = DATASETS.some(({ id }) => id === data);
    this.#chosen = isBundled ? { data } : { data, target, task, holdout };
  }

  /** Go to another lab, keeping the student's data and how the page looks. @param {URLSearchParams} keys */
  visit(keys) {
    const { hide, theme, seed = 1 } = this.state?.values ?? {};
    return this.open(keys, { hide, theme, seed, ...(keys.has("data") ? {} : this.#chosen) });
  }

  /** Turn to the student's table, at the settings of any link that waited for it. @param {number} holdout @param {boolean} isKept */
  async showOwn(holdout, isKept) {
    const keys = this.awaitingFile ?? this.keys;
    const settings = this.state?.lab.settings ?? {};
    const entry = tableOf({ data: "own" })?.entry;
    const suits = entry && settings.data?.kind === "dataset" && settings.data.accepts(entry);
    const stale = Object.keys(settings).filter((key) => settings[key].resetBy?.includes("data"));
    for (const key of ["file", "columns", "holdout", ...(this.awaitingFile ? [] : stale)])
      keys.delete(key);
    keys.set("data", "own");
    this.#chosen = { data: "own", holdout };
    await (suits
      ? this.open(keys, { holdout })
      : this.visit(new URLSearchParams({ lab: LANDING })));
    if (!suits)
      this.problems.push(
        "That lab cannot use a table of this kind, so here it is in one that can.",
      );
    if (!isKept)
      this.problems.push("This browser would not store the table, so it lasts until you leave.");
    this.onChange();
  }

  /** @param {Values | ((now: Values) => Values)} wanted */
  set(wanted, isFinal = true) {
    if (!this.state) return;
    const { lab, values } = this.state;
    const changes = typeof wanted === "function" ? wanted(values) : wanted;
    const next = { ...values };
    for (const [key, { resetBy, initial }] of Object.entries(lab.settings)) {
      if (resetBy?.some((cause) => cause in changes && changes[cause] !== values[cause])) {
        next[key] = initial;
      }
    }
    Object.assign(next, changes);
    Object.assign(next, ownKeys(next));
    if ("data" in changes && !("step" in changes)) this.#choose(next);
    this.state = { ...this.state, values: next };
    Object.assign(this, { problems: [], awaitingFile: null });
    this.refresh(isFinal ? Object.keys(changes).join() : undefined);
  }

  /** Undo what the present step set, and set what another needs. @param {number} step */
  goToStep(step) {
    const { lab, values } = this.state ?? {};
    if (!lab?.steps[step - 1] || !values) return;
    const usual = defaultsOf(lab, 0);
    const { data } = lab.settings;
    const chosen =
      DATASETS.find(({ id }) => id === this.#chosen.data) ?? tableOf(this.#chosen)?.entry;
    if (chosen && data?.kind === "dataset" && data.accepts(chosen)) usual.data = chosen.id;
    const undone = Object.keys(lab.steps[values.step - 1].set ?? {}).map((key) => [
      key,
      usual[key],
    ]);
    this.set({ ...Object.fromEntries(undone), ...lab.steps[step - 1].set, step });
  }

  /** The lab that comes after this one. */
  get nextLab() {
    return LABS.at(LABS.findIndex(({ id }) => id === this.state?.id) + 1);
  }

  /** Go a step on or back; past either end, to the lab beside this one. @param {number} way @param {boolean} mayLeave */
  turn(way, mayLeave) {
    const step = this.state?.values.step + way;
    if (this.state?.lab.steps[step - 1]) this.goToStep(step);
    else if (mayLeave) {
      const beside = LABS[LABS.findIndex(({ id }) => id === this.state?.id) + way];
      if (beside) this.visit(new URLSearchParams({ lab: beside.id }));
    }
  }
}

const UNFETCHED =
  "This lab's file is missing or damaged, or the connection failed. Retry; if that fails, the " +
  "whole exported folder needs uploading again.";
