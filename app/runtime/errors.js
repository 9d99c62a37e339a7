/** The ways in which a call to Python fails. */

/** The worker has gone, and whatever it was asked must be asked of a new one. */
export class Died extends Error {
  /**
   * @param {string} message
   * @param {string} [dump] the calls that Python was in, the innermost first
   */
  constructor(message, dump = "") {
    super(message);
    this.dump = dump;
  }
}

/** The student pressed Stop. */
export class Stopped extends Error {}

/**
 * Return whether an error is an exception that Python did not catch, and so a bug of ours.
 * @param {unknown} error
 */
export const isTraceback = (error) => `${error}`.includes("Traceback");

export function checkWebAssembly() {
  if (typeof WebAssembly === "undefined") {
    throw new Error(
      "This browser has WebAssembly switched off. Allow it for this site, or use another browser.",
    );
  }
}

/**
 * Say why the browser would not compile or start some WebAssembly.
 * @param {Error} error
 * @returns {never}
 */
export function explainRefusal(error) {
  const remedy = /Content.Security.Policy|CSP|unsafe-eval|disallowed/i.test(error.message)
    ? "The site's Content Security Policy must allow 'wasm-unsafe-eval' in script-src."
    : "Close other tabs to free memory, or use a newer browser.";
  throw new Error(`The browser would not run Python's WebAssembly. ${remedy} (${error.message})`);
}
