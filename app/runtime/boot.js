/** Starting Pyodide from our own downloads, so that every failure is noticed and named. */

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import manifest from "#generated/runtime.json";
import { fetchPackedNow, writeFiles } from "./downloads.js";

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

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export const deliver = (name, bytes) => parts[name].resolve(bytes);

/** Return Python, with numpy and treelab ready to import. */
export async function boot() {
  if (typeof WebAssembly === "undefined") {
    throw new Error(
      "This browser has WebAssembly switched off. Allow it for this site, or use another browser.",
    );
  }
  const { downloads } = manifest;
  const pyodide = await load(parts.wasm.promise, parts.core.promise);
  for (const name of ["extensions", "treelab"]) {
    writeFiles(pyodide, downloads[name], await parts[name].promise);
  }
  for (const name of Object.keys(parts)) delete parts[name]; // 20 MB that are no longer needed

  pyodide.runPython("import sys; sys.path.append('/lib/treelab.zip')");
  /** @param {import("./downloads.js").Download} download @returns {any} Python's bytes */
  const fetchNow = (download) => {
    const packed = pyodide.toPy(fetchPackedNow(download));
    const unpacked = pyodide.pyimport("zlib").decompress(packed, 31);
    packed.destroy();
    return unpacked;
  };
  const imports = pyodide.pyimport("browser_imports");
  imports.install(manifest.extras, manifest.numpy, () => {
    const unpacked = fetchNow(downloads.extras);
    writeFiles(pyodide, downloads.extras, unpacked.toJs());
    unpacked.destroy();
  });
  imports.fetch_data(manifest.data.join(" "), (/** @type {string} */ name) =>
    fetchNow(downloads[name]),
  );
  return pyodide;
}

/**
 * Pyodide fetches and instantiates its own files, and hangs for ever if either fails. So for as
 * long as it starts, both calls are answered with what has been downloaded and checked here.
 * This patch is for correctness, not speed.
 * @param {Promise<Uint8Array<ArrayBuffer>>} wasm @param {Promise<Uint8Array<ArrayBuffer>>} core
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
function load(wasm, core) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  const compiled = wasm.then((bytes) => WebAssembly.compile(bytes).catch(explain));
  return new Promise((resolve, reject) => {
    compiled.catch(reject);
    globalThis.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? await core : null);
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
