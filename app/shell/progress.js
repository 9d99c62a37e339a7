/** How far the student has come, and what they predicted on the way. It is kept in this browser. */

import { LABS } from "../labs/index.js";
import { stored } from "../labs/kit/stored.js";
import { isText, listOf, recordOf } from "./saved.js";

/**
 * @import { Check } from "./saved.js"
 * @typedef {{ lab: string, step: number }} Place It names no table and no setting.
 *
 * @typedef {object} Progress
 * @property {1} version
 * @property {Record<string, string>} answers the choice made, by "lab/question"
 * @property {Record<string, number[]>} seen the steps, by lab
 * @property {string[]} done the labs whose every step has been seen
 * @property {Place | null} place where the student last went
 */

/** @type {Progress} */
const NO_PROGRESS = { version: 1, answers: {}, seen: {}, done: [], place: null };

/** @type {Check} */
const isStep = (value) => Number.isInteger(value) && value > 0;

/** @type {[string, Check][]} */
const FIELDS = [
  ["version", (value) => value === 1],
  ["answers", recordOf(isText)],
  ["seen", recordOf(listOf(isStep))],
  ["done", listOf(isText)],
  ["place", (value) => value === null || (isText(value?.lab) && isStep(value.step))],
];

/** @type {Check} */
export const isProgress = (value) => FIELDS.every(([name, check]) => check(value?.[name]));

const item = stored("progress.v1");

/**
 * Return every sound field of what is stored. Read afresh each time, since another tab may have gone on.
 * @returns {Progress}
 */
export function progress() {
  const value = item.read();
  const sound = FIELDS.filter(([name, check]) => check(value?.[name]));
  return { ...NO_PROGRESS, ...Object.fromEntries(sound.map(([name]) => [name, value[name]])) };
}

/**
 * Return whether the changes will outlast the visit.
 * @param {Partial<Progress>} changes
 */
export const record = (changes) => item.write({ ...progress(), ...changes });

/**
 * @param {string} lab
 * @param {string} question
 * @returns {string | undefined}
 */
export const answerTo = (lab, question) => progress().answers[`${lab}/${question}`];

/**
 * Record an answer, or with none forget it.
 * @param {string} lab
 * @param {string} question
 * @param {string} [choice]
 */
export function recordAnswer(lab, question, choice) {
  const { [`${lab}/${question}`]: _, ...answers } = progress().answers;
  record({
    answers: choice === undefined ? answers : { ...answers, [`${lab}/${question}`]: choice },
  });
}

/**
 * @param {Place} place
 * @param {number} nSteps of its lab
 */
export function recordSeen({ lab, step }, nSteps) {
  const { seen, done } = progress();
  const steps = union(seen[lab], [step]);
  const isDone = nSteps > 0 && steps.filter((each) => each <= nSteps).length === nSteps;
  record({ seen: { ...seen, [lab]: steps }, done: isDone ? union(done, [lab]) : done });
}

/**
 * Return all that either holds. Our answers stand, and the place is the one further on.
 * @param {Progress} ours
 * @param {Progress} theirs
 * @returns {Progress}
 */
export function merged(ours, theirs) {
  const both = [...Object.entries(ours.seen), ...Object.entries(theirs.seen)];
  const stepsOf = (/** @type {string} */ lab) =>
    union(...both.filter(([id]) => id === lab).map(([, steps]) => steps));
  const order = (/** @type {Place} */ { lab }) => LABS.findIndex(({ id }) => id === lab);
  const places = [ours.place, theirs.place].filter((place) => place !== null);
  return {
    version: 1,
    answers: { ...theirs.answers, ...ours.answers },
    seen: Object.fromEntries(both.map(([lab]) => [lab, stepsOf(lab)])),
    done: union(ours.done, theirs.done),
    place: places.sort((a, b) => order(a) - order(b) || a.step - b.step).at(-1) ?? null,
  };
}

/**
 * @template T
 * @param {(T[] | undefined)[]} lists
 */
const union = (...lists) => [...new Set(lists.flatMap((list) => list ?? []))];
