/** The worker that Python runs in. It keeps no state that the page cannot send again. */

import { expose, transfer } from "comlink";
import { addToLibrary, boot, deliver } from "./boot.js";
import { bootDistribution, loadImports } from "./distribution.js";
import { limitMemory, lineReporter, reportFatalErrors } from "./guards.js";
import { install } from "./packages.js";

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {any} */
let bridge;
let isFull = false;
/** @type {(isOn: boolean) => void} */
let switchReports;

/**
 * Copy a packet out of Python's memory.
 * @param {any} packet
 * @returns {[string, ArrayBuffer]}
 */
function release(packet) {
  const [json, bytes] = packet.toJs();
  packet.destroy();
  return transfer([json, bytes.buffer], [bytes.buffer]);
}

export const api = {
  deliver,
  addToLibrary,

  /** @param {string} [distribution] the address of a full distribution to start instead of ours */
  async boot(distribution) {
    pyodide = await (distribution ? bootDistribution(distribution) : boot());
    isFull = !!distribution;
    reportFatalErrors(pyodide);
    // What has been imported lives for good, so no later collection need look through it.
    pyodide.runPython("import gc, treelab.bridge; gc.freeze(); gc.enable()");
    bridge = pyodide.pyimport("treelab.bridge");
  },

  /** Get ready for code that may run away. */
  guard() {
    limitMemory();
    switchReports = lineReporter(pyodide);
  },

  /** @param {boolean} isOn */
  reportLines: (isOn) => switchReports(isOn),

  /**
   * Call a function of bridge.py.
   * @param {string} name
   * @param {unknown[]} args
   */
  async call(name, ...args) {
    const method = bridge[name];
    // A Comlink callback answers to any property, which would confuse Python's proxy of it.
    const plain = (/** @type {any} */ arg) =>
      typeof arg === "function" ? (/** @type {string} */ text) => void arg(text) : arg;
    try {
      const packet = await method(...args.map(plain));
      return packet && release(packet);
    } finally {
      method.destroy();
    }
  },

  /**
   * @param {string[]} names of packages that are served with the site
   * @param {string} code whose imports a full distribution loads as well
   */
  install: (names, code) => (isFull ? loadImports(pyodide, names, code) : install(pyodide, names)),

  /**
   * Put a file where Python can read it, or with no bytes remove it.
   * @param {string} path
   * @param {ArrayBuffer} [bytes]
   */
  write(path, bytes) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (bytes) pyodide.FS.writeFile(path, new Uint8Array(bytes), { canOwn: true });
    else if (pyodide.FS.analyzePath(path).exists) pyodide.FS.unlink(path);
  },

  /** The bytes of Python's heap, which never shrinks. Read from a private field, not for speed. */
  memory: () => /** @type {any} */ (pyodide)._module.HEAPU8.length,
};

expose(api);
