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
 * @property {AbortSignal} [signal] calls it off, if it is still waiting for its turn
 * @property {() => void} [onStart] told when Python and the packages have arrived
 * @property {(text: string) => void} [onPrint]
 */

const HOME = "/home/pyodide";
/** How zip, gzip and .xls files begin. */
const PACKED_OPENINGS = ["PK", "\x1f\x8b", "\xd0\xcf"];

const OUT_OF_MEMORY = "Python ran out of memory.";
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
function consolePython(distribution = "") {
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

/**
 * Give a Python the file and the packages that some code will want.
 * @param {Python} own
 * @param {string} code
 * @param {NamedFile | null} file
 */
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
 * Do some work in the students' Python, in its turn. If that dies, the next work finds a new one.
 * @template T
 * @param {string} code whose lines a failure may quote
 * @param {string | undefined} distribution
 * @param {(own: Python) => Promise<T>} work
 * @returns {Promise<{ answer?: T, failure?: Failure }>}
 */
function inTurn(code, distribution, work) {
  const attempt = async () => {
    const own = consolePython(distribution);
    [running, own.line] = [own, null];
    try {
      return { answer: await work(own) };
    } catch (error) {
      return { failure: failureOf(/** @type {Error} */ (error), code, own) };
    } finally {
      running = undefined;
      if (!distribution && (own.death instanceof Died || own.death instanceof Stopped))
        consolePython();
    }
  };
  const outcome = turn.then(attempt);
  turn = outcome;
  return outcome;
}

/**
 * Run some code. Whatever becomes of it, the answer is an outcome.
 * @param {string} code
 * @param {NamedFile | null} file the table at hand
 * @param {Options} [options]
 * @returns {Promise<Outcome>}
 */
export async function runCode(code, file, options = {}) {
  const { inPanel, typed, seed, distribution, signal, onStart, onPrint } = options;
  let printed = "";
  const echo = (/** @type {string} */ text) => {
    printed += text;
    onPrint?.(text);
  };
  const { answer, failure = null } = await inTurn(code, distribution, async (own) => {
    if (signal?.aborted) throw new Stopped();
    await provide(own, code, file);
    await own.reportLines(!!inPanel); // elsewhere there is no Stop
    onStart?.();
    const request = JSON.stringify({ code, in_panel: inPanel, typed, seed });
    /** @type {Outcome} */
    const outcome = await own.call("run_code", request, proxy(echo));
    if (outcome.failure?.needsRestart) own.stop(new Died(OUT_OF_MEMORY));
    return outcome;
  });
  const parts = printed ? [{ kind: /** @type {const} */ ("text"), text: printed }] : [];
  return answer ?? { printed, parts, failure, wantsInput: false, notes: [] };
}

/**
 * Call a function of bridge.py that runs some of a student's code.
 * @param {string} name
 * @param {string} request
 * @param {{ code?: string, patience?: number }} [options] the code whose lines a failure may quote,
 *   and the milliseconds after which it is stopped
 * @returns {Promise<{ answer?: any, failure?: Failure }>}
 */
export function callWithCode(name, request, { code = "", patience } = {}) {
  return inTurn(code, undefined, async (own) => {
    await own.reportLines(true);
    const timer = patience && setTimeout(stopCode, patience);
    const answer = await own.call(name, request).finally(() => clearTimeout(timer));
    if (answer.needsRestart) own.stop(new Died(OUT_OF_MEMORY));
    return answer;
  });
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
  running?.stop(new Stopped("Stopped."));
}

/** Free the memory of a full distribution. @param {string} distribution */
export function endDistribution(distribution) {
  pythons.get(distribution)?.stop(new Stopped("Stopped."));
}
