import { chosenAfter, valuesAfter } from "./changes.js";
import { chosenOnArrival, NOTHING_CHOSEN } from "./chosen.js";
import { destinationOf } from "./destination.js";
import { Steps } from "./lesson/steps.js";
import { lookOf, writeKeys } from "./link.js";
import { progress, record, recordSeen } from "./progress.js";
import { Results } from "./results.js";
import { ownPredictors } from "./tables/tables.js";
import { setAsideAfter } from "./work.js";

/**
 * @import { Values } from "../labs/kit/settings.js"
 * @import { Chosen } from "./chosen.js"
 * @import { Route } from "./destination.js"
 */

export class Session extends Results {
  /** What was wrong with the link. @type {string[]} */
  problems = [];
  /** The values of a link that waits for its maker's file to be opened. @type {Values | null} */
  awaited = null;
  chosen = NOTHING_CHOSEN;
  /**
   * What the student had made before a step or another setting replaced it, and where.
   * @type {import("./work.js").SetAside | null}
   */
  setAside = null;
  /** Where the student left off before this visit, until they go somewhere. */
  resumePlace = progress().place;
  /**
   * The instructor's lesson that is open.
   * @type {import("./lesson/own/index.js").ShownLesson | null}
   */
  lesson = null;
  /** The name of the one that the keys ask for, even if it could not be opened. */
  lessonName = "";
  /** The name of the one whose SCORM package this page is. */
  scormLesson = "";
  /**
   * The one that the student left for a lab.
   * @type {{ title: string, keys: URLSearchParams } | null}
   */
  leftLesson = null;
  #labSteps = new Steps(this);
  /** Keys whose lesson, or its data, could not be had. @type {URLSearchParams | null} */
  #unopened = null;
  #openings = 0;
  /** Whether some keys are on their way to becoming the state. */
  isOpening = false;
  #moves = 0;
  #onMove;

  /**
   * @param {Results["onChange"]} onChange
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
    return this.lesson?.stepper ?? this.#labSteps;
  }

  /** Whether the picture answers other settings than those asked for. */
  get isStale() {
    return !!this.shown && (this.isOpening || !this.isShowingRun);
  }

  /** Whether what is asked for has failed. A link that is being opened has not, as yet. */
  get hasFailed() {
    return !!this.failure && !this.isOpening;
  }

  /** Whether live Python's answer to the present settings is what `shown` holds. */
  get isSettled() {
    if (this.lesson?.needsId) return !this.isOpening;
    return !this.isOpening && !!this.run && this.run.status !== "working" && this.hasFacts;
  }

  /** Whether only a reload can mend the failure: a browser does not fetch a failed module again. */
  get needsReload() {
    return this.failure === UNFETCHED;
  }

  /** The keys of a link to what is asked for. */
  get keys() {
    if (this.state) return this.keysOf(this.state);
    return new URLSearchParams(this.lessonName ? { lesson: this.lessonName } : {});
  }

  /** @param {import("./results.js").State} state */
  keysOf(state) {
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
   * @param {Values} [carried] to keep, where the keys say nothing else
   */
  turnTo(keys, carried) {
    return this.#go(keys, { carried, isOwnMove: true });
  }

  /**
   * Go to another lab, keeping the student's data and how the page looks.
   * @param {URLSearchParams} keys
   * @param {number} [step] to turn to there, or the last if it has fewer
   */
  visit(keys, step) {
    const values = this.state?.values ?? {};
    if (keys.has("lesson"))
      return this.turnTo(new URLSearchParams({ ...lookOf(values), ...Object.fromEntries(keys) }));
    const { hide, theme = "auto", seed = 1 } = values;
    const carried = { hide, theme, seed, ...(!keys.has("data") && this.chosen.table) };
    const isForStepOnly = keys.has("step") && !keys.has("all"); // as in a claim's link to its evidence
    return this.#go(keys, { carried, step, isOwnMove: true, isForStepOnly });
  }

  /** Ask Python again; or fetch again what could not be had. */
  rerun() {
    if (this.#unopened) this.open(this.#unopened);
    else super.rerun();
  }

  /**
   * @param {URLSearchParams} keys
   * @param {Route} route
   */
  async #go(keys, route) {
    const opening = ++this.#openings;
    const name = keys.get("lesson")?.replace(/\.toml$/, "") ?? "";
    if (this.#unopened) this.failure = null;
    this.#move(true);
    this.onChange();
    if (!name) return this.#goToLab(keys, route, opening, null);
    const lesson = await this.#lessonCalled(name).catch((/** @type {Error} */ error) => error);
    if (opening !== this.#openings) return;
    if (!(lesson instanceof Error || lesson.needsId))
      return this.#goToLab(keys, route, opening, lesson);
    this.#move(false);
    Object.assign(this, { lessonName: name, leftLesson: null, state: null, problems: [] });
    this.lesson = lesson instanceof Error ? null : Object.assign(lesson, { awaited: keys });
    this.#showNothing(lesson instanceof Error ? { keys, failure: lesson.message } : null);
    this.onChange(route.isOwnMove ? "lesson" : undefined);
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
   * @param {Route} route
   * @param {number} opening
   * @param {Session["lesson"]} lesson whose step the keys name
   */
  async #goToLab(asked, route, opening, lesson) {
    const place = lesson?.placeOf(asked);
    const keys = place?.keys ?? asked;
    const destination = await destinationOf(keys, route, this.chosen, (lab) =>
      lesson && place ? lesson.labAt(lab, place.number) : lab,
    );
    if (opening !== this.#openings) return;
    this.#move(false);
    if (lesson) this.leftLesson = null;
    else if (this.lesson && route.isOwnMove)
      this.leftLesson = { title: this.lesson.contents.title, keys: this.keys };
    Object.assign(this, { lesson, lessonName: lesson?.name ?? "" });
    this.#unopened = null;
    if (place) lesson?.arrive(place.number);
    if (!destination) {
      this.state = null;
      this.#showNothing({ keys: asked, failure: UNFETCHED });
      return this.onChange();
    }
    const { state, problems, awaited, missingData } = destination;
    this.chosen = chosenOnArrival(this.chosen, state, keys, route);
    this.problems = [...(place?.problems ?? []), ...problems];
    Object.assign(this, { state, awaited, ui: {}, setAside: null, isInDrag: false });
    const furthest = Math.min(route.step ?? 1, state.lab.steps.length);
    if (furthest > 1) return this.steps.goTo(furthest);
    this.#recordStep(!!route.carried);
    const changed = route.isOwnMove ? "lab" : "";
    if (!missingData) return this.refresh(changed);
    this.#showNothing({ keys: asked, failure: missingData }); // other data would give other answers
    this.onChange(changed);
  }

  /** @param {boolean} isOwnMove as opposed to an address that was opened */
  #recordStep(isOwnMove) {
    if (!this.state || this.lesson) return;
    const place = { lab: this.state.id, step: this.state.values.step };
    recordSeen(place, this.state.lab.steps.length);
    if (!isOwnMove) return;
    record({ place });
    this.resumePlace = null;
  }

  /** @param {boolean} isOpening */
  #move(isOpening) {
    this.isOpening = isOpening;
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

  /** @param {Values | ((now: Values) => Values)} wanted */
  set(wanted, isFinal = true) {
    const { state } = this;
    if (!state) return;
    const changes = typeof wanted === "function" ? wanted(state.values) : wanted;
    const values = valuesAfter(state, this.chosen, changes);
    this.chosen = chosenAfter(state, this.chosen, changes, values);
    this.setAside = setAsideAfter(state, this.setAside, changes, values);
    this.state = { ...state, values };
    Object.assign(this, { problems: [], awaited: null, isInDrag: !isFinal });
    if ("step" in changes) this.#recordStep(true);
    this.refresh(isFinal ? Object.keys(changes).join() : undefined);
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
