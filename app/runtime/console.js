/** Students' code, in a Python of its own so that it cannot disturb the labs. */

import { proxy } from "comlink";
import { Python } from "./python.js";

/**
 * @typedef {{ printed: string, trees: { tree: any, scene: any }[], error: string | null }} Outcome
 * @typedef {{ name: string, bytes: ArrayBuffer }} NamedFile
 */

const HOME = "/home/pyodide";
/** How zip, gzip and .xls files begin. */
const PACKED_OPENINGS = ["PK", "\x1f\x8b", "\xd0\xcf"];

/** @type {Python | undefined} */
let python;
/** Runs share one standard output, so they take turns. @type {Promise<unknown>} */
let turn = Promise.resolve();

/** Start the students' Python, if it is not running. */
export function consolePython() {
  if (!python || python.death) python = new Python();
  python.started.catch(() => {}); // the next run reports it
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
  await own.install([
    ...(code.includes("read_table") ? readersFor(file) : []),
    ...(code.match(/\b(micropip|chardet|python_calamine)\b/g) ?? []),
    ...(/\.(xls[xbm]?|ods|zip|gz)\b/.test(code) ? ["python_calamine"] : []),
  ]);
}

/**
 * @param {string} code @param {NamedFile | null} file the table at hand
 * @param {(text: string) => void} [onPrint] @returns {Promise<Outcome>}
 */
export function runCode(code, file, onPrint = () => {}) {
  const own = consolePython();
  const outcome = turn.then(async () => {
    await provide(own, code, file);
    return own.call("run_code", code, proxy(onPrint));
  });
  turn = outcome.catch(() => {});
  return outcome;
}

/** A page without special headers cannot interrupt Python, so end it. */
export function stopCode() {
  python?.stop(new Error("Stopped."));
}
