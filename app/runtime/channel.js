/** One lab's line to Python: only the newest request is worked on, and answers come in order. */

import { Died } from "./errors.js";
import { unpack } from "./packets.js";

/**
 * @typedef {{ started: Promise<unknown>, send: (name: string, ...args: unknown[]) => Promise<any> }} Python
 *
 * @typedef {object} Answer From `advance` in bridge.py.
 * @property {any} [result] if there is a new one
 * @property {number} [serial] the result's number
 * @property {Record<string, any>} [facts]
 * @property {Record<string, string>} [words]
 * @property {string} [activity]
 * @property {number} [progress]
 * @property {boolean} [isSettled]
 * @property {boolean} [isDone]
 * @property {string} [problem]
 */

/**
 * @template {Python} P
 * @typedef {object} Request
 * @property {string} start the function of bridge.py that starts the task
 * @property {unknown[]} [args] for it, after the channel and the view
 * @property {() => string} view what the answer's facts and words are to be for
 * @property {(python: P) => Promise<unknown>} prepare gives Python what the request needs
 * @property {(answer: Answer, view: string) => void} onAnswer
 * @property {(error: Error) => void} onFailure
 */

const MAX_RESTARTS = 2;
const PAUSE_MS = 100;
let channels = 0;

/** @template {Python} P */
export class Channel {
  number = channels++;
  /** @type {Request<P> | null} */
  #wanted = null;
  #isWorking = false;
  /** @type {(value?: unknown) => void} */
  #wake = () => {};
  #python;

  /** @param {() => P} python gives the Python that is alive now */
  constructor(python) {
    this.#python = python;
  }

  /**
   * Replace the current request; with null, just stop.
   * @param {Request<P> | null} request
   */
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

  /** What follows a settled answer can wait until it is drawn, and must not delay the next. */
  #pause() {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, PAUSE_MS);
    });
  }

  /** @param {Request<P>} request */
  async #serve(request) {
    const python = this.#python();
    await Promise.all([python.started, request.prepare(python)]);
    if (this.#wanted !== request) return;
    /** @type {(name: string, args?: unknown[]) => { view: string, packet: Promise<any> }} */
    const send = (name, args = []) => {
      const view = request.view();
      return { view, packet: python.send(name, this.number, view, ...args) };
    };
    /** @type {ReturnType<typeof send> | null} */
    let sent = send(request.start, request.args);
    let result;
    while (sent) {
      const { view, packet } = sent;
      /** @type {Answer} */
      const answer = unpack(await packet, { result });
      result = answer.result ?? result;
      const goesOn = () => !answer.isDone && this.#wanted === request;
      const pauses = answer.isSettled && answer.result;
      sent = goesOn() && !pauses ? send("advance") : null; // Python works while the page draws
      request.onAnswer(answer, view);
      if (pauses && goesOn()) await this.#pause();
      if (pauses && goesOn()) sent = send("advance");
    }
    if (!this.#wanted) await python.send("cancel", this.number);
  }
}
