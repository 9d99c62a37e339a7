/** Starting Pyodide from our own downloads, so that every failure is noticed and named. */

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import manifest from "#generated/runtime.json";
import { fetchDownload, fetchPackedNow, writeFiles } from "./downloads.js";

/** @typedef {(loaded: number, total: number) => void} OnProgress */

const NEEDED = ["wasm", "core", "extensions", "treelab"];

/** Return Python, with numpy and treelab ready to import. @param {OnProgress} onProgress */
export async function boot(onProgress) {
  if (typeof WebAssembly === "undefined") {
    throw new Error(
      "This browser has WebAssembly switched off. Allow it for this site, or use another browser.",
    );
  }
  const { downloads } = manifest;
  const total = NEEDED.reduce((sum, name) => sum + downloads[name].bytes, 0);
  let loaded = 0;
  const [wasm, core, extensions, treelab] = NEEDED.map((name) =>
    fetchDownload(downloads[name], (bytes) => {
      loaded += bytes;
      onProgress(loaded, total);
    }),
  );
  const [pyodide, ...files] = await Promise.all([load(wasm, core), extensions, treelab, core]);
  writeFiles(pyodide, downloads.extensions, files[0]);
  writeFiles(pyodide, downloads.treelab, files[1]);

  pyodide.runPython("import sys; sys.path.append('/lib/treelab.zip')");
  pyodide.pyimport("browser_imports").install(manifest.extras, manifest.numpy, () => {
    const packed = pyodide.toPy(fetchPackedNow(downloads.extras));
    const unpacked = pyodide.pyimport("zlib").decompress(packed, 31);
    writeFiles(pyodide, downloads.extras, unpacked.toJs());
    packed.destroy();
    unpacked.destroy();
  });
  return pyodide;
}

/**
 * Pyodide fetches and instantiates its own files, and hangs for ever if either fails. So for as
 * long as it starts, both calls are answered with what has been downloaded and checked here.
 * @param {Promise<Uint8Array<ArrayBuffer>>} wasm @param {Promise<Uint8Array<ArrayBuffer>>} core
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
function load(wasm, core) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  const compiled = wasm.then((bytes) => WebAssembly.compile(bytes).catch(explain));
  return new Promise((resolve, reject) => {
    compiled.catch(reject);
    const library = new Promise((deliver) => core.then(deliver, reject));
    globalThis.fetch = async (url) =>
      new Response(`${url}`.endsWith(".zip") ? await library : null);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = await compiled;
      const instance = WebAssembly.instantiate(module, imports).catch(explain);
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

/** @param {Error} error @returns {never} */
function explain(error) {
  const remedy = /Content.Security.Policy|CSP|unsafe-eval|disallowed/i.test(error.message)
    ? "The site's Content Security Policy must allow 'wasm-unsafe-eval' in script-src."
    : "Close other tabs to free memory, or use a newer browser.";
  throw new Error(`The browser would not run Python's WebAssembly. ${remedy} (${error.message})`);
}
