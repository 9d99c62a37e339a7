/** Students' code, in a Python of its own so that it cannot disturb the labs. */

import { Python } from "./python.js";

/** @typedef {{ printed: string, error: string | null }} Outcome */

/** @type {Python | undefined} */
let python;
/** Runs share one standard output, so they take turns. @type {Promise<unknown>} */
let turn = Promise.resolve();

/** @param {string} code @returns {Promise<Outcome>} */
export function runCode(code) {
  if (!python || python.death) python = new Python();
  const own = python;
  const outcome = turn.then(() => own.call("run_code", code));
  turn = outcome.catch(() => {});
  return outcome;
}
