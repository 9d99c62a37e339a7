/** Running the Python panel's tabs, one at a time, and keeping what each last gave. No DOM. */

import { endDistribution, runCode, stopCode } from "../../runtime/console.js";
import { distributionAddress } from "./distribution.js";

/**
 * @import { Outcome } from "#generated/kit.js"
 * @import { NamedFile } from "../../runtime/console.js"
 * @typedef {{ id: string, code: string, file: NamedFile | null }} Program
 *
 * @typedef {object} Progress
 * @property {string[]} typed the answers to `input` so far
 * @property {number} seed
 * @property {number | null} started when the code itself began
 * @property {string} printed so far
 * @property {Outcome | null} outcome
 * @property {Outcome["parts"]} lastGood the pictures of the tab's last run that ended well
 * @property {import("./distribution.js").Offer} [offer] of the package that was missing
 *
 * @typedef {Program & Progress} Run
 */

const MS_BETWEEN_DRAWINGS = 500;

export class Runner {
  /** The latest run of each tab. @type {Map<string, Run>} */
  runs = new Map();
  /**
   * The tabs that the student has agreed to run in the full distribution, with its address.
   * @type {Map<string, string>}
   */
  distributions = new Map();
  isRunning = false;
  #stopper = new AbortController();
  #onChange;
  #onEnd;

  /**
   * @param {() => void} onChange
   * @param {(id: string, run: Run) => void} onEnd
   */
  constructor(onChange, onEnd) {
    this.#onChange = onChange;
    this.#onEnd = onEnd;
    runCode("", null); // so that all that a run needs has come before the first
  }

  /**
   * @param {() => Program | Promise<Program>} program gives what is to run
   * @param {Partial<Progress>} [goingOn] from a run that asked for input
   */
  async run(program, goingOn) {
    if (this.isRunning) return;
    this.isRunning = true;
    this.#stopper = new AbortController();
    this.#onChange();
    const drawing = setInterval(this.#onChange, MS_BETWEEN_DRAWINGS);
    const { id, code, file } = await program();
    const seed = Math.floor(Math.random() * 2 ** 31);
    const lastGood = this.runs.get(id)?.lastGood ?? [];
    const progress = { typed: [], seed, started: null, printed: "", outcome: null, lastGood };
    await this.#follow({ id, code, file, ...progress, ...goingOn });
    clearInterval(drawing);
    this.isRunning = false;
    this.#onChange();
  }

  /** @param {Run} run */
  async #follow(run) {
    this.runs.set(run.id, run);
    const outcome = await runCode(run.code, run.file, {
      inPanel: true,
      typed: run.typed,
      seed: run.seed,
      distribution: this.distributions.get(run.id),
      signal: this.#stopper.signal,
      onStart: () => {
        run.started = performance.now();
      },
      onPrint: (text) => {
        run.printed += text;
        this.#onChange();
      },
    });
    if (outcome.failure?.missing && !this.distributions.has(run.id))
      run.offer = await distributionAddress();
    if (!outcome.failure) run.lastGood = outcome.parts.filter(({ kind }) => kind !== "text");
    run.outcome = outcome;
    this.#onEnd(run.id, run);
  }

  /**
   * Answer a run's call of `input`.
   * @param {Run} run
   * @param {string} line
   */
  answer(run, line) {
    return this.run(() => run, { typed: [...run.typed, line], seed: run.seed });
  }

  /**
   * Run a tab's code again: from now on in the full distribution, or with no address in ours.
   * @param {Program} program
   * @param {string} [address]
   */
  moveTo(program, address) {
    if (this.isRunning) return;
    if (address) this.distributions.set(program.id, address);
    else this.distributions.delete(program.id);
    return this.run(() => program);
  }

  stop() {
    this.#stopper.abort();
    if (this.isRunning) stopCode();
  }

  close() {
    this.stop();
    for (const address of this.distributions.values()) endDistribution(address);
  }
}
