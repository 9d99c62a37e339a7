/** How far the student has come, and what they predicted on the way. It is kept in this browser. */

import { stored } from "../labs/kit/stored.js";

/**
 * @typedef {object} Progress
 * @property {1} version
 * @property {Record<string, string>} answers the choice made, by "lab/question"
 */

const item = stored("progress.v1");

/** Read afresh each time, since another tab may have gone on. @returns {Progress} */
export const progress = () => ({ version: 1, answers: {}, ...item.read() });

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
  const now = progress();
  item.write({ ...now, answers: { ...now.answers, [`${lab}/${question}`]: choice } });
}
