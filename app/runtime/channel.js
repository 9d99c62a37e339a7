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

const MAX_RESTARTS = 2;
const PAUSE_MS = 100;
let channels = 0;

export class Channel {
  #number = channels++;
  /** @type {Request | null} */
  #wanted = null;
  #isWorking = false;
  /** @type {(value?: unknown) => void} */
  #wake = () => {};

  /** Replace the current request; with null, just stop. @param {Request | null} request */
  ask(request) {
    this.#wanted = request;
    this.#wake();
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
        if (error instanceof Died && restarts++ < MAX_RESTARTS) continue;
        request.onFailure(/** @type {Error} */ (error));
      }
      if (this.#wanted === request) this.#wanted = null;
    }
    this.#isWorking = false;
  }

  /** What follows a settled answer can wait until it is drawn, and must not delay the next. @param {Request} request */
  async #staysWanted(request) {
    await new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, PAUSE_MS);
    });
    return this.#wanted === request;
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
      const isSettled = answer.update?.settled;
      if (goesOn && !isSettled) call = python.call("advance", this.#number); // while the page draws
      request.onAnswer(answer);
      if (!goesOn || (isSettled && !(await this.#staysWanted(request)))) break;
      if (isSettled) call = python.call("advance", this.#number);
    }
    if (!this.#wanted) await python.call("drop", this.#number);
  }
}
