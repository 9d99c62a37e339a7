/** Which lab and settings one <tree-lab> is at, and the ways of going to others. No DOM. */

import { LABS } from "../labs/index.js";
import { isBundled, TABLE_KEYS, tableKey, UNPREPARED } from "../labs/kit/data.js";
import { accepts, parse, spell } from "../labs/kit/settings.js";
import { DEFAULT_LAB } from "./address.js";
import { Answers } from "./answers.js";
import {
  modelAt,
  NOTHING_CHOSEN,
  settingsFor,
  withModel,
  withSettings,
  withTable,
} from "./chosen.js";
import { Steps } from "./lesson/steps.js";
import { brief, defaultsOf, readKeys, writeKeys } from "./link.js";
import { progress, record, recordSeen } from "./progress.js";
import { byName } from "./tables/columns.js";
import { loadTable, resolveTable } from "./tables/resolve.js";
import { ownKeys, ownPredictors, tableOf } from "./tables/tables.js";
import { workOf } from "./work.js";

/**
 * @import { Values } from "../labs/kit/settings.js"
 * @import { Chosen } from "./chosen.js"
 */

export class Session extends Answers {
  /** What was wrong with the link. @type {string[]} */
  problems = [];
  /** The values of a link that waits for its maker's file to be opened. @type {Values | null} */
  awaited = null;
  chosen = NOTHING_CHOSEN;
  /**
   * What the student had made before a step or another setting replaced it, and where.
   * @type {{ names: string[], values: Values } | null}
   */
  setAside = null;
  /** Where the student left off before this visit, until they go somewhere. */
  offered = progress().place;
  /** The instructor's lesson that is open. @type {import("./lesson/own/index.js").ShownLesson | null} */
  lesson = null;
  /** The name of the one that the keys ask for, even if it could not be opened. */
  lessonName = "";
  /** The name of the one whose SCORM package this page is. */
  scormLesson = "";
  /** The one that the student left for a lab. @type {{ title: string, keys: URLSearchParams } | null} */
  leftLesson = null;
  #labSteps = new Steps(this);
  /** Keys whose lesson, or its data, could not be had. @type {URLSearchParams | null} */
  #unopened = null;
  #openings = 0;
  #isOpening = false;
  #moves = 0;
  #onMove;

  /**
   * @param {Answers["onChange"]} onChange
   * @param {() => void} onMove told on leaving for a link or another lab, and on arriving there
   */
  constructor(onChange, onMove) {
    super((changed) => {
      this.lesson?.follow();
      onChange(changed);
    });
    this.#onMove = onMove;
  }

  get title() {
    return this.lesson?.contents.title ?? this.state?.lab.question;
  }

  /** @returns {Steps} */
  get steps() {
    return this.lesson?.way ?? this.#labSteps;
  }

  /** Whether the picture answers other settings than those asked for. */
  get isStale() {
    return !!this.shown && (this.#isOpening || !this.isShowingRun);
  }

  /** Whether what is asked for has failed. A link that is being opened has not, as yet. */
  get hasFailed() {
    return !!this.failure && !this.#isOpening;
  }

  /** Whether live Python's answer to the present settings is what `shown` holds. */
  get isSettled() {
    if (this.lesson?.needsId) return !this.#isOpening;
    return !this.#isOpening && !!this.run && this.run.status !== "working" && this.hasFacts;
  }

  /** The keys of a link to what is asked for. */
  get keys() {
    if (this.state) return this.#keysOf(this.state);
    return new URLSearchParams(this.lessonName ? { lesson: this.lessonName } : {});
  }

  /** @param {import("./answers.js").State} state */
  #keysOf(state) {
    const keys = writeKeys(state.id, state.lab, state.values, ownPredictors(state.values));
    return this.lesson?.keysOf(state, keys) ?? keys;
  }

  /**
   * Go to what a link's keys describe.
   * @param {URLSearchParams} keys
   * @param {Chosen} [before] what was chosen there, if the student has been there before
   */
  open(keys, before) {
    return this.#go(keys, { before });
  }

  /**
   * Go to what some keys describe, as a move of the student's own.
   * @param {URLSearchParams} keys
   */
  turnTo(keys) {
    return this.#go(keys, { isOwnMove: true });
  }

  /** Ask Python again; or fetch again what could not be had. */
  rerun() {
    if (this.#unopened) this.open(this.#unopened);
    else super.rerun();
  }

  /**
   * @typedef {object} Way
   * @property {Chosen} [before]
   * @property {Values} [carried] to keep, if it is no link that leads there
   * @property {number} [step]
   * @property {boolean} [isOwnMove]
   * @property {boolean} [isLent] whether the keys are for that step alone, and choose nothing
   */

  /**
   * @param {URLSearchParams} keys
   * @param {Way} way
   */
  async #go(keys, way) {
    const opening = ++this.#openings;
    const name = keys.get("lesson")?.replace(/\.toml$/, "") ?? "";
    if (this.#unopened) this.failure = null;
    this.#move(true);
    this.onChange();
    if (!name) return this.#goToLab(keys, way, opening, null);
    const lesson = await this.#lessonCalled(name).catch((/** @type {Error} */ error) => error);
    if (opening !== this.#openings) return;
    if (!(lesson instanceof Error || lesson.needsId))
      return this.#goToLab(keys, way, opening, lesson);
    this.#move(false);
    Object.assign(this, { lessonName: name, leftLesson: null, state: null, problems: [] });
    this.lesson = lesson instanceof Error ? null : Object.assign(lesson, { awaited: keys });
    this.#showNothing(lesson instanceof Error ? { keys, failure: lesson.message } : null);
    this.onChange(way.isOwnMove ? "lesson" : undefined);
  }

  /** @param {string} name */
  async #lessonCalled(name) {
    if (this.lesson?.name === name && !this.lesson.isOutdated) return this.lesson;
    const lessons = await import("./lesson/own/index.js").catch(() => null);
    if (!lessons) throw new Error(UNFETCHED);
    return lessons.openLesson(this, name);
  }

  /** @param {{ keys: URLSearchParams, failure: string } | null} why if something went wrong */
  #showNothing(why) {
    this.channel.ask(null);
    Object.assign(this, { run: null, shown: null, failure: why?.failure ?? null });
    this.#unopened = why?.keys ?? null;
  }

  /**
   * @param {URLSearchParams} asked
   * @param {Way} way
   * @param {number} opening
   * @param {Session["lesson"]} lesson whose step the keys name
   */
  async #goToLab(asked, way, opening, lesson) {
    const { before, carried, step = 1, isOwnMove = !!carried, isLent } = way;
    const place = lesson?.placeOf(asked);
    const keys = place?.keys ?? asked;
    const wanted = keys.get("lab") ?? DEFAULT_LAB;
    const entry = LABS.find(({ id }) => id === wanted) ?? LABS.find(({ id }) => id === DEFAULT_LAB);
    const plain = (await entry?.load().catch(() => null))?.lab;
    const lab = plain && lesson && place ? lesson.labAt(plain, place.number) : plain;
    const read = lab && (await this.#read(lab, keys, carried));
    if (before?.table.data) await loadTable(before.table); // the lesson may lead back to it
    if (opening !== this.#openings) return;
    this.#move(false);
    if (lesson) this.leftLesson = null;
    else if (this.lesson && isOwnMove)
      this.leftLesson = { title: this.lesson.contents.title, keys: this.keys };
    Object.assign(this, { lesson, lessonName: lesson?.name ?? "" });
    this.#unopened = null;
    if (place) lesson?.arrive(place.number);
    if (!entry || !lab || !read) {
      Object.assign(this, { state: null, run: null, failure: UNFETCHED });
      return this.onChange();
    }
    const { values, problems, awaited, lack } = read;
    problems.unshift(...(place?.problems ?? []));
    if (entry.id !== wanted)
      problems.unshift(`“lab” names no lab: “${brief(wanted)}”; using ${DEFAULT_LAB}.`);
    for (const [key, { isTransient, initial }] of Object.entries(lab.settings)) {
      if (before && isTransient) values[key] = initial;
    }
    this.chosen = before ?? (carried ? this.chosen : this.#chosenByLink(lab, values));
    const isSet = (/** @type {string} */ key) => !before && !isLent && keys.has(key);
    this.chosen = withSettings(this.chosen, values, isSet);
    this.chosen = withModel(this.chosen, lab, values, isSet);
    this.state = { id: entry.id, lab, values };
    Object.assign(this, { problems, awaited, ui: {}, setAside: null, isInDrag: false });
    const furthest = Math.min(step, lab.steps.length);
    if (furthest > 1) return this.steps.goTo(furthest);
    this.#recordStep(!!carried);
    const changed = isOwnMove ? "lab" : "";
    if (!lack) return this.refresh(changed);
    this.#showNothing({ keys: asked, failure: lack.problem }); // other data would give other answers
    this.onChange(changed);
  }

  /** @param {boolean} isOwnMove as opposed to an address that was opened */
  #recordStep(isOwnMove) {
    if (!this.state || this.lesson) return;
    const place = { lab: this.state.id, step: this.state.values.step };
    recordSeen(place, this.state.lab.steps.length);
    if (!isOwnMove) return;
    record({ place });
    this.offered = null;
  }

  /** @param {boolean} isOpening */
  #move(isOpening) {
    this.#isOpening = isOpening;
    this.#moves++;
    this.#onMove();
  }

  /**
   * Return what some work gives, or null if a link has led elsewhere meanwhile.
   * @template T
   * @param {Promise<T>} work
   */
  async unlessMoved(work) {
    const moves = this.#moves;
    const outcome = await work;
    return moves === this.#moves ? outcome : null;
  }

  /**
   * @param {import("./link.js").Lab} lab
   * @param {URLSearchParams} keys
   * @param {Values} [carried]
   */
  async #read(lab, keys, carried) {
    const { values, problems } = readKeys(lab, keys);
    /** @param {Values} into @param {Values} from */
    const carry = (into, from) => {
      for (const [key, value] of Object.entries(from)) {
        const kept = keys.has(key) ? undefined : parse(lab.settings[key], spell(value));
        if (kept !== undefined) into[key] = kept;
      }
    };
    carry(values, carried ?? {});
    const fault = await resolveTable(values, lab.settings.data);
    const { hide, theme, step } = values;
    const usual = defaultsOf(lab, step);
    const usualTable = Object.fromEntries(TABLE_KEYS.map((key) => [key, usual[key]]));
    /** @type {Values} */
    const fallback = isBundled(values) ? { ...values, ...usualTable } : { ...usual, hide, theme };
    const usable = fault ? fallback : values;
    const isOfStep = tableKey(values) === tableKey(usual);
    const lack = fault && (isOfStep ? fault : await resolveTable(usable, lab.settings.data));
    if (carried) carry(usable, settingsFor(this.chosen, usable.data, lab));
    if (carried && !keys.has("model")) carry(usable, modelAt(this.chosen, lab, step));
    for (const [key, { isColumn }] of Object.entries(lab.settings)) {
      if (isColumn) usable[key] = byName(ownPredictors(usable), usable[key]);
    }
    const told = keys.has("data") ? fault : null;
    if (told) problems.push(told.problem);
    return { values: usable, problems, awaited: told?.needsFile ? values : null, lack };
  }

  /**
   * Return what is chosen on following a link.
   * @param {import("./link.js").Lab} lab
   * @param {Values} values
   */
  #chosenByLink(lab, values) {
    if (values.data !== defaultsOf(lab, values.step).data || (values.data && !isBundled(values)))
      return withTable(NOTHING_CHOSEN, values);
    return lab.steps[values.step - 1]?.set?.data ? this.chosen : NOTHING_CHOSEN;
  }

  /**
   * Go to another lab, keeping the student's data and how the page looks.
   * @param {URLSearchParams} keys
   * @param {number} [step] to turn to there, or the last if it has fewer
   */
  visit(keys, step) {
    const { hide, theme = "auto", seed = 1 } = this.state?.values ?? {};
    if (keys.has("lesson")) {
      const look = { ...(hide && { hide }), ...(theme !== "auto" && { theme }) };
      return this.turnTo(new URLSearchParams({ ...look, ...Object.fromEntries(keys) }));
    }
    const table = keys.has("data") ? {} : this.chosen.table;
    const isLent = keys.has("step") && !keys.has("all"); // as in a claim's link to its evidence
    return this.#go(keys, { carried: { hide, theme, seed, ...table }, step, isLent });
  }

  /** Turn to the student's table, at the settings of any link that waited for it. @param {number} holdout @param {boolean} isKept */
  async showOwn(holdout, isKept) {
    const { state, awaited } = this;
    const keys = state && awaited ? this.#keysOf({ ...state, values: awaited }) : this.keys;
    const settings = state?.lab.settings ?? {};
    const entry = tableOf({ data: "own" })?.entry;
    const suits = accepts(settings.data, entry);
    const stale = Object.keys(settings).filter((key) => settings[key].resetBy?.includes("data"));
    const table = { data: "own", ...ownKeys({ data: "own" }) };
    for (const key of [...Object.keys(table), "holdout", ...(awaited ? [] : stale)])
      keys.delete(key);
    this.chosen = {
      ...this.chosen,
      table,
      settings: { ...this.chosen.settings, own: { holdout } },
    };
    await (suits
      ? this.#go(keys, { carried: table })
      : this.visit(new URLSearchParams({ lab: DEFAULT_LAB })));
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
    const next = { ...values, ...("data" in changes && UNPREPARED), ...changes };
    Object.assign(next, ownKeys(next));
    const isNewTable = next.data !== values.data || tableOf(next) !== tableOf(values);
    const causes = Object.keys(changes).filter((key) => changes[key] !== values[key]);
    if (isNewTable) causes.push("data");
    for (const [key, { resetBy, initial }] of Object.entries(lab.settings)) {
      if (!(key in changes) && resetBy?.some((cause) => causes.includes(cause)))
        next[key] = initial;
    }
    const isPicked = "data" in changes && !("step" in changes);
    const kept = isNewTable ? settingsFor(this.chosen, next.data, lab) : {};
    for (const key in kept) if (!(isPicked && key in changes)) next[key] = kept[key];
    // At a step that brings its own data, trying another bundled table is part of the step.
    const isOfStep = !!lab.steps[values.step - 1]?.set.data && isBundled(next);
    if (isPicked && !isOfStep) this.chosen = withTable(this.chosen, next);
    const isSet = (/** @type {string} */ key) =>
      key in changes ||
      (isPicked && next[key] !== lab.settings[key]?.initial) ||
      (key === "train" && "holdout" in changes);
    this.chosen = withSettings(this.chosen, next, isSet);
    if (!("step" in changes))
      this.chosen = withModel(this.chosen, lab, next, (key) => key in changes);
    this.#noteLostWork(this.state, next, changes);
    this.state = { ...this.state, values: next };
    Object.assign(this, { problems: [], awaited: null, isInDrag: !isFinal });
    if ("step" in changes) this.#recordStep(true);
    this.refresh(isFinal ? Object.keys(changes).join() : undefined);
  }

  /**
   * @param {import("./answers.js").State} state
   * @param {Values} next
   * @param {Values} changes that were asked for
   */
  #noteLostWork({ lab, values }, next, changes) {
    const isAsked = (/** @type {string} */ key) => key in changes && !("step" in changes);
    const lost = workOf(lab, values).filter((key) => next[key] !== values[key] && !isAsked(key));
    const names = lost.map((key) => lab.settings[key].made ?? "");
    const hasMovedOn = Object.keys(changes).some(
      (key) => key === "step" || lab.settings[key]?.made,
    );
    if (lost.length) this.setAside = { names, values };
    else if (hasMovedOn) this.setAside = null;
  }

  /** Go back to the work that was set aside. */
  restore() {
    if (this.setAside) this.set(this.setAside.values);
  }

  /** Say why a setting was left as it is. @param {string} problem */
  refuse(problem) {
    this.problems = [problem];
    this.onChange();
  }
}

const UNFETCHED =
  "This lab's file is missing or damaged, or the connection failed. Retry; if that fails, the " +
  "whole exported folder needs uploading again.";
