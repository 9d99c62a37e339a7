/** Students' code, in a Python of its own so that it cannot disturb the labs. */

import { proxy } from "comlink";
import { Died, Stopped } from "./errors.js";
import { Python } from "./python.js";

/**
 * @import { Failure, Outcome } from "#generated/kit.js"
 * @typedef {{ name: string, bytes: ArrayBuffer }} NamedFile
 *
 * @typedef {object} Options
 * @property {boolean} [inPanel] whether pictures can be shown, and `input` answered
 * @property {string[]} [typed] the answers to `input` so far
 * @property {number} [seed] the same for each run that brings one more answer
 * @property {string} [distribution] the address of the full distribution, to run the code there
 * @property {() => void} [onStart] told when Python and the packages have arrived
 * @property {(text: string) => void} [onPrint]
 */

const HOME = "/home/pyodide";
/** How zip, gzip and .xls files begin. */
const PACKED_OPENINGS = ["PK", "\x1f\x8b", "\xd0\xcf"];

const TOO_DEEP =
  "Calls went so deep that Python itself crashed. Look for a function that calls itself with no " +
  'case that ends it. In __repr__ or __str__, writing f"{self}" is such a call.';

/** By the address of its distribution; ours has none. @type {Map<string, Python>} */
const pythons = new Map();
/** The one that is running some code. @type {Python | undefined} */
let running;
/** Runs share one standard output, so they take turns. @type {Promise<unknown>} */
let turn = Promise.resolve();

/** Start the students' Python, if it is not running. */
export function consolePython(distribution = "") {
  let python = pythons.get(distribution);
  if (!python || python.death) python = new Python({ isGuarded: true, distribution });
  python.started.catch(() => {}); // the next run reports it
  pythons.set(distribution, python);
  return python;
}

/**
 * Return the packages that reading a file takes. An archive may hold text or a workbook.
 * @param {NamedFile | null} [file]
 */
export function readersFor(file) {
  const opening = file ? String.fromCharCode(...new Uint8Array(file.bytes.slice(0, 2))) : "";
  return PACKED_OPENINGS.includes(opening) ? ["chardet", "python_calamine"] : ["chardet"];
}

/** Give a Python the file and the packages that some code will want. @param {Python} own @param {string} code @param {NamedFile | null} file */
async function provide(own, code, file) {
  if (file) await own.write(`${HOME}/${file.name}`, file.bytes);
  const names = [
    ...(code.includes("read_table") ? readersFor(file) : []),
    ...(code.match(/\b(micropip|chardet|python_calamine)\b/g) ?? []),
    ...(/\.(xls[xbm]?|ods|zip|gz)\b/.test(code) ? ["python_calamine"] : []),
  ];
  await own.install(names, code);
}

/**
 * Run some code. Whatever becomes of it, the answer is an outcome, and the next run will work.
 * @param {string} code
 * @param {NamedFile | null} file the table at hand
 * @param {Options} [options]
 * @returns {Promise<Outcome>}
 */
export function runCode(code, file, options = {}) {
  const outcome = turn.then(() => runNow(code, file, options));
  turn = outcome;
  return outcome;
}

/**
 * @param {string} code
 * @param {NamedFile | null} file
 * @param {Options} options
 * @returns {Promise<Outcome>}
 */
async function runNow(code, file, { inPanel, typed, seed, distribution, onStart, onPrint }) {
  const own = consolePython(distribution);
  [running, own.line] = [own, null];
  let printed = "";
  const echo = (/** @type {string} */ text) => {
    printed += text;
    onPrint?.(text);
  };
  try {
    await provide(own, code, file);
    onStart?.();
    const request = JSON.stringify({ code, in_panel: inPanel, typed, seed });
    /** @type {Outcome} */
    const outcome = await own.call("run_code", request, proxy(echo));
    if (outcome.failure?.needsRestart) own.stop(new Died(outcome.failure.message));
    return outcome;
  } catch (error) {
    const failure = failureOf(/** @type {Error} */ (error), code, own);
    const parts = printed ? [{ kind: /** @type {const} */ ("text"), text: printed }] : [];
    return { printed, parts, failure, wantsInput: false, notes: [] };
  } finally {
    running = undefined;
    if (own.death instanceof Died) consolePython(distribution);
  }
}

/**
 * Call a function of bridge.py that runs some of a student's code, in its turn.
 * @param {string} name
 * @param {string} request
 * @param {{ code?: string, patience?: number }} [options] the code whose lines a failure may quote,
 *   and the milliseconds after which it is stopped
 * @returns {Promise<{ answer?: any, failure?: Failure }>}
 */
export function callWithCode(name, request, { code = "", patience } = {}) {
  const call = async () => {
    const own = consolePython();
    [running, own.line] = [own, null];
    let timer;
    try {
      await own.started;
      timer = patience && setTimeout(stopCode, patience);
      const answer = await own.call(name, request);
      if (answer.needsRestart) own.stop(new Died("Python ran out of memory."));
      return { answer };
    } catch (error) {
      return { failure: failureOf(/** @type {Error} */ (error), code, own) };
    } finally {
      clearTimeout(timer);
      running = undefined;
      if (own.death) consolePython();
    }
  };
  const outcome = turn.then(call);
  turn = outcome;
  return outcome;
}

/**
 * Return what to say when Python gave no answer.
 * @param {Error} error
 * @param {string} code
 * @param {Python} own
 * @returns {Failure}
 */
function failureOf(error, code, own) {
  const hasDied = error instanceof Died;
  const dumped = hasDied && error.dump.match(/File "<your code>", line (\d+)/);
  const line = dumped ? Number(dumped[1]) : own.line;
  const place = line ? ` at line ${line}:\n    ${code.split("\n")[line - 1]?.trim()}` : ".";
  const failure = { line, advice: "", missing: null, needsRestart: hasDied };
  if (error instanceof Stopped) return { ...failure, message: `Stopped${place}` };
  if (!hasDied) return { ...failure, message: error.message };
  // Chromium and Safari speak of the call stack, and Firefox of recursion.
  const advice = /call stack|recursion/i.test(error.message) ? TOO_DEEP : error.message;
  return { ...failure, message: `Python crashed${place}`, advice };
}

/** Return the line of the student's code that is running, if that is known. */
export const runningLine = () => running?.line ?? null;

/** A page without special headers cannot interrupt Python, so end it. */
export function stopCode() {
  (running ?? pythons.get(""))?.stop(new Stopped("Stopped."));
}
