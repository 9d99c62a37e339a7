/** The worker that Python runs in. It keeps no state that the page cannot send again. */

import { expose, transfer } from "comlink";
import { boot } from "./boot.js";

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {any} */
let bridge;

/** Copy a packet out of Python's memory. @param {any} packet @returns {[string, ArrayBuffer]} */
function release(packet) {
  const [json, bytes] = packet.toJs();
  packet.destroy();
  return transfer([json, bytes.buffer], [bytes.buffer]);
}

export const api = {
  /** @param {import("./boot.js").OnProgress} onProgress */
  async boot(onProgress) {
    pyodide = await boot(onProgress);
    bridge = pyodide.pyimport("treelab.bridge");
  },

  /** Call a function of bridge.py. @param {string} name @param {unknown[]} args */
  async call(name, ...args) {
    const method = bridge[name];
    try {
      const packet = await method(...args);
      return packet && release(packet);
    } finally {
      method.destroy();
    }
  },

  /** The bytes of Python's heap, which never shrinks. */
  memory: () => /** @type {any} */ (pyodide)._module.HEAPU8.length,
};

expose(api);
