/** Starting Pyodide from our own downloads, so that every failure is noticed and named. */

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import manifest from "#generated/runtime.json";
import { fetchPackedNow } from "./downloads.js";
import { checkWebAssembly, explainRefusal } from "./errors.js";

/** What the page downloads and unpacks meanwhile, on another core. */
const parts = Object.fromEntries(
  ["wasm", "core", "extensions", "treelab"].map((name) => {
    /** @type {(bytes: Uint8Array<ArrayBuffer>) => void} */
    let resolve = () => {};
    /** @type {Promise<Uint8Array<ArrayBuffer>>} */
    const promise = new Promise((deliver) => {
      resolve = deliver;
    });
    return [name, { promise, resolve }];
  }),
);

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export const deliver = (name, bytes) => parts[name].resolve(bytes);

/** @type {(imports: any) => void} */
let onImports;
/** The module `browser_imports`, once treelab can be imported. */
const ready = new Promise((resolve) => {
  onImports = resolve;
});

/** Take in a further part of treelab, even one that comes first. @param {Uint8Array} bytes */
export const addToLibrary = async (bytes) => void (await ready).add(bytes);

/** Return Python, with numpy and treelab ready to import. */
export async function boot() {
  checkWebAssembly();
  const pyodide = await load(parts.wasm.promise, parts.core.promise);
  const imports = pyodide.pyimport("browser_imports");
  const fetchNow = (/** @type {string} */ name) => fetchPackedNow(manifest.downloads[name]);
  imports.start(manifest.numpy, fetchNow);
  writeExtensions(pyodide, await parts.extensions.promise);
  pyodide.pyimport("numpy").destroy(); // while treelab is still on its way
  imports.add(await parts.treelab.promise);
  onImports(imports);
  for (const name of Object.keys(parts)) delete parts[name]; // 20 MB that are no longer needed
  return pyodide;
}

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {Uint8Array} bytes of numpy's extension modules, end to end
 */
function writeExtensions({ FS }, bytes) {
  let start = 0;
  for (const [path, size] of manifest.extensions) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

/**
 * Pyodide fetches and instantiates its own files, and hangs for ever if either fails. So for as
 * long as it starts, both calls are answered with what has been downloaded and checked here.
 * This patch is for correctness, not speed.
 * @param {Promise<Uint8Array<ArrayBuffer>>} wasm
 * @param {Promise<Uint8Array<ArrayBuffer>>} core
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
function load(wasm, core) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  const compiled = wasm.then((bytes) => WebAssembly.compile(bytes).catch(explainRefusal));
  return new Promise((resolve, reject) => {
    compiled.catch(reject);
    globalThis.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? await core : null);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = await compiled;
      const instance = WebAssembly.instantiate(module, imports).catch(explainRefusal);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    const here = new URL(".", import.meta.url).href;
    const options = { indexURL: here, packageBaseUrl: here, lockFileContents: manifest.lock };
    loadPyodide({ ...options, createPyodideModule }).then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}
