/** One lab's line to Python: only the newest request is worked on, and answers come in order. */

import { Died } from "./python.js";
import { sharedPython } from "./shared-python.js";

/**
 * @typedef {{ update?: Record<string, any>, progress?: number, done?: boolean, problem?: string }} Answer
 * @typedef {object} Request
 * @property {string} lab
 * @property {Record<string, unknown>} settings
 * @property {(python: import("./python.js").Python) => Promise<unknown>} prepare gives Python what the request needs
 * @property {(answer: Answer) => void} onAnswer
 * @property {(error: Error) => void} onFailure
 */

const MOST_RESTARTS = 2;
let channels = 0;

export class Channel {
  #number = channels++;
  /** @type {Request | null} */
  #wanted = null;
  #isWorking = false;

  /** Replace the current request; with null, just stop. @param {Request | null} request */
  ask(request) {
    this.#wanted = request;
    if (!this.#isWorking) this.#work();
  }

  async #work() {
    this.#isWorking = true;
    let restarts = 0;
    while (this.#wanted) {
      const request = this.#wanted;
      try {
        await this.#serve(request);
      } catch (error) {
        if (error instanceof Died && restarts++ < MOST_RESTARTS) continue;
        request.onFailure(/** @type {Error} */ (error));
      }
      if (this.#wanted === request) this.#wanted = null;
    }
    this.#isWorking = false;
  }

  /** @param {Request} request */
  async #serve(request) {
    const python = sharedPython();
    await python.started;
    await request.prepare(python);
    if (this.#wanted !== request) return;
    let call = python.call("start", this.#number, request.lab, JSON.stringify(request.settings));
    for (;;) {
      /** @type {Answer} */
      const answer = await call;
      const goesOn = !answer.done && this.#wanted === request;
      if (goesOn) call = python.call("advance", this.#number); // Python works while the page draws
      request.onAnswer(answer);
      if (!goesOn) break;
    }
    if (!this.#wanted) await python.call("drop", this.#number);
  }
}
