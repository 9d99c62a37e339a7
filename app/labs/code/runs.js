/** Running the student's code in the students' Python, and keeping the picture up to date. No DOM. */

import { spec } from "#generated/labs/code.js";
import { keep, NAMES, work } from "./work.js";

/**
 * @import { Attempt, Drawing, View } from "#generated/labs/code.js"
 * @import { Sources } from "./work.js"
 *
 * @typedef {object} Run The latest of one function.
 * @property {string} request
 * @property {string | undefined} code that was in the editor
 * @property {Attempt} attempt
 * @property {Drawing | null} drawing its own, or else the last that there was
 */

/** Code that has not answered by now is in a loop that Python cannot see into. */
const PATIENCE_MS = 20_000;

/** A quicker run shows no Stop button, which would only flicker. */
const SLOW_MS = 250;

const STOPPED = "The code was stopped before it had finished.";
const TOO_SLOW =
  "Look for something that never ends. If the code is only slow, use fewer rows or less depth.";

const FITTED = Object.keys(spec.declarations).filter((key) => !spec.declarations[key].viewOnly);

export class Runs {
  /** @type {Map<string, Run>} */
  #runs = new Map();
  /** The functions whose reference has been run unseen, so that the student's first run is quick. */
  #rehearsed = new Set();
  /** The code that Run was pressed on while other code ran. @type {(() => void) | null} */
  #next = null;
  isRunning = false;
  isSlow = false;
  #view;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
  }

  /** The run that the settings on screen show. */
  get shown() {
    return this.#runs.get(placeOf(this.#view.settings));
  }

  /**
   * Keep up with the page: draw again if the settings have changed, and tell the lesson the outcome.
   * @param {View} view
   */
  follow(view) {
    this.#view = view;
    queueMicrotask(() => {
      this.#catchUp();
      this.#view.host.report({ outcome: this.#outcome() });
    });
  }

  /** @param {string} code */
  run(code) {
    const { settings } = this.#view;
    const start = () => this.#start({ ...settings, finished: false }, code, true);
    if (settings.finished) this.#view.set({ finished: false });
    if (this.isRunning) this.#next = start;
    else start();
  }

  stop() {
    this.#next = null;
    this.#view.host.students.stop();
  }

  /** Return the text of the student's whole file. @returns {Promise<string>} */
  async wholeFile() {
    const { settings, host } = this.#view;
    const { answer, failure } = await host.students.call("code_file", requestOf(settings));
    if (failure) throw new Error(failure.message);
    return answer.text;
  }

  #catchUp() {
    if (this.isRunning) return;
    const { settings, host } = this.#view;
    const { drafts, passed } = work();
    const { shown } = this;
    if (settings.finished) {
      const hasOwn = NAMES.slice(0, NAMES.indexOf(settings.write) + 1).some((name) => passed[name]);
      if (hasOwn && shown?.request !== requestOf(settings)) this.#start(settings);
      return;
    }
    // Only code that is known to end is run unasked.
    const draft = drafts[settings.write];
    const known = draft === passed[settings.write] ? draft : undefined;
    const code = shown ? shown.attempt.drawing && shown.code : known;
    if (code && shown?.request !== requestOf(settings, code)) this.#start(settings, code);
    if (code || this.#rehearsed.has(settings.write)) return;
    this.#rehearsed.add(settings.write);
    host.students.call("attempt_code", requestOf(settings, undefined, {}));
  }

  /**
   * @param {View["settings"]} settings
   * @param {string} [code] in place of the version that passed
   * @param {boolean} [isAsked] whether the student pressed Run
   */
  async #start(settings, code, isAsked = false) {
    const { host } = this.#view;
    const [request, place] = [requestOf(settings, code), placeOf(settings)];
    const slow = setTimeout(() => {
      this.isSlow = true;
      host.redraw();
    }, SLOW_MS);
    this.isRunning = true;
    host.redraw();
    const { answer, failure } = await host.students.call("attempt_code", request, {
      code,
      patience: PATIENCE_MS,
    });
    clearTimeout(slow);
    /** @type {Attempt} */
    const attempt = failure ? unanswered(settings.write, failure) : answer;
    // Old code that is only being drawn again must not displace what has passed since, in any tab.
    const isLatest = isAsked || code === work().drafts[settings.write];
    if (code && isLatest && attempt.verdict === "passed") keep("passed", settings.write, code);
    const drawing = attempt.drawing ?? this.#runs.get(place)?.drawing ?? null;
    this.#runs.set(place, { request, code, attempt, drawing });
    const next = this.#next;
    [this.isRunning, this.isSlow, this.#next] = [false, false, null];
    next?.();
    host.redraw();
    host.report({ outcome: this.#outcome() });
  }

  /** Return what `facts.py` is told. */
  #outcome() {
    const { attempt, drawing } = this.shown ?? {};
    const { train = [], test = [], leaves = [], shown } = drawing?.scores ?? {};
    return JSON.stringify({
      function: this.#view.settings.write,
      verdict: this.#view.settings.finished ? undefined : attempt?.verdict,
      nPassed: NAMES.filter((name) => name in work().passed).length,
      models: Array.from(train, (error, i) => [error, test[i], leaves[i]]),
      usual: shown?.blank,
    });
  }
}

/** @param {View["settings"]} settings */
const placeOf = ({ write, finished }) => `${write} ${finished}`;

/**
 * @param {Record<string, any>} settings
 * @param {string} [code]
 * @param {Sources} [passed]
 */
function requestOf(settings, code, passed = work().passed) {
  const values = Object.fromEntries(FITTED.map((key) => [key, settings[key]]));
  const sources = code === undefined ? passed : { ...passed, [settings.write]: code };
  return JSON.stringify({
    values,
    sources: NAMES.flatMap((n) => (n in sources ? [[n, sources[n]]] : [])),
  });
}

/**
 * Return a run that Python did not come back from.
 * @param {string} name
 * @param {import("#generated/kit.js").Failure} failure
 * @returns {Attempt}
 */
function unanswered(name, { message: reason, advice, line }) {
  const lines = line ? { [name]: line } : {};
  const isStopped = reason.startsWith("Stopped");
  const message = isStopped ? STOPPED : reason.replace(/ at line \d+:.*/s, ".");
  const fault = { message, lines, hints: [], isError: true, isRunaway: true, node: null };
  const nothing = { drawing: null, tables: {}, call: null, printed: "", authors: {} };
  return {
    verdict: "error",
    fault,
    hint: isStopped ? TOO_SLOW : advice,
    needsRestart: false,
    ...nothing,
  };
}
