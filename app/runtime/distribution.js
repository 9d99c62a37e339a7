/** In the worker: Pyodide's full distribution, started in its own documented way. */

import { wheel } from "#generated/library.json";
import manifest from "#generated/runtime.json";

/** @import { PyodideAPI } from "pyodide" */

/**
 * Return the Python at an address, with numpy and the site's wheel of treelab.
 * @param {string} address of a folder
 * @returns {Promise<PyodideAPI>}
 */
export async function bootDistribution(address) {
  const { loadPyodide } = await checkedModule(address).catch(() => {
    throw new Error(
      `Pyodide could not be fetched from ${address}. Check the connection. If it is sound, ` +
        "the address is wrong, or this site's Content Security Policy forbids it.",
    );
  });
  /** @type {PyodideAPI} */
  const pyodide = await loadPyodide({ indexURL: address });
  const ours = new URL(`../${wheel}`, import.meta.url).href;
  await loudly((options) => pyodide.loadPackage(["numpy", ours], options));
  return pyodide;
}

/**
 * Pyodide would wait for ever for a file that is missing or of the wrong type.
 * @param {string} address
 */
async function checkedModule(address) {
  const look = (/** @type {string} */ file) => fetch(address + file, { method: "HEAD" });
  const [wasm, library] = await Promise.all(["pyodide.asm.wasm", "python_stdlib.zip"].map(look));
  if (!library.ok || wasm.headers.get("Content-Type") !== "application/wasm") throw new Error();
  return import(`${address}pyodide.mjs`);
}

/**
 * Load what some code imports, and any of the site's own readers of files.
 * @param {PyodideAPI} pyodide
 * @param {string[]} names
 * @param {string} code
 */
export async function loadImports(pyodide, names, code) {
  await loudly((options) => pyodide.loadPackagesFromImports(code, options));
  const wheels = Object.values(manifest.lock.packages)
    .filter(({ name, imports }) => names.includes(imports[0]) && !(name in pyodide.loadedPackages))
    .map(({ file_name }) => new URL(file_name, import.meta.url).href);
  await loudly((options) => pyodide.loadPackage(wheels, options));
}

/**
 * Pyodide only mentions a package that fails to arrive.
 * @param {(options: Parameters<PyodideAPI["loadPackage"]>[1]) => Promise<unknown>} load
 */
async function loudly(load) {
  /** @type {string[]} */
  const errors = [];
  await load({ messageCallback() {}, errorCallback: (message) => errors.push(message) });
  if (errors.length)
    throw new Error(`A package could not be fetched. Check the connection.\n${errors.join("\n")}`);
}
