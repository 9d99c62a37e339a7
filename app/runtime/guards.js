/** In the worker: noticing when Python dies, and watching over the Python of students' code. */

/**
 * @import { PyodideAPI } from "pyodide"
 * @typedef {{ line: number } | { fatal: string, dump: string }} Report
 */

const MAX_HEAP_BYTES = 2 ** 30;
const PAGE_BYTES = 2 ** 16;
const MS_BETWEEN_REPORTS = 100;
const LOOKS_BETWEEN_CLOCKS = 16;

/**
 * Comlink ignores these messages, and they keep their order with its own.
 * @param {Report} report
 */
const tell = (report) => postMessage({ report });

/**
 * A fatal error, such as overflowing the C stack, neither rejects an async call nor fires `error`.
 * Pyodide's own console listens in this way. Before it dies, Python prints where it was.
 * @param {PyodideAPI} pyodide
 */
export function reportFatalErrors(pyodide) {
  /** @type {string[]} */
  const lines = [];
  pyodide.setStdout({ batched: (line) => lines.push(line) > 500 && lines.shift() });
  /** @type {any} */ (pyodide)._api.on_fatal = (/** @type {Error} */ error) => {
    tell({ fatal: `${error.name}: ${error.message}`, dump: lines.join("\n") });
    // Pyodide now throws it again, at nobody.
    for (const type of ["error", "unhandledrejection"])
      addEventListener(type, (event) => event.preventDefault());
  };
}

/** Refuse to let Python's memory grow so far that the browser would end the whole tab. */
export function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MAX_HEAP_BYTES)
      throw new RangeError("Python's memory is full."); // which Python sees as a MemoryError
    return grow.call(this, pages);
  };
}

/**
 * Return a switch for telling the page which of the student's lines is running. The page has no shared
 * memory to write a signal into, so the buffer that Python polls gives one by the clock. Polling slows
 * code by about a tenth.
 * @param {PyodideAPI} pyodide
 */
export function lineReporter(pyodide) {
  const position = pyodide.pyimport("treelab.panel.position");
  const signal = position.report_lines((/** @type {number} */ line) => tell({ line }));
  let [looks, due] = [0, 0];
  const buffer = {
    get 0() {
      if (++looks % LOOKS_BETWEEN_CLOCKS || performance.now() < due) return 0;
      due = performance.now() + MS_BETWEEN_REPORTS;
      return signal;
    },
    set 0(_) {},
  };
  return (/** @type {boolean} */ isOn) =>
    pyodide.setInterruptBuffer(/** @type {any} */ (isOn ? buffer : undefined));
}
