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
