/** The worker that Python runs in. It keeps no state that the page cannot send again. */

import { expose, transfer } from "comlink";
import { boot, deliver } from "./boot.js";
import { install } from "./packages.js";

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
  deliver,

  async boot() {
    pyodide = await boot();
    // What has been imported lives for good, so no later collection need look through it.
    pyodide.runPython("import gc, treelab.bridge; gc.freeze(); gc.enable()");
    bridge = pyodide.pyimport("treelab.bridge");
  },

  /** Call a function of bridge.py. @param {string} name @param {unknown[]} args */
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

  /** Install some of the packages that are served with the site. @param {string[]} names */
  install: (names) => install(pyodide, names),

  /** Put a file where Python can read it, or with no bytes remove it. @param {string} path @param {ArrayBuffer} [bytes] */
  write(path, bytes) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (bytes) pyodide.FS.writeFile(path, new Uint8Array(bytes), { canOwn: true });
    else if (pyodide.FS.analyzePath(path).exists) pyodide.FS.unlink(path);
  },

  /** The bytes of Python's heap, which never shrinks. Read from a private field, not for speed. */
  memory: () => /** @type {any} */ (pyodide)._module.HEAPU8.length,
};

expose(api);
