/** One Python in one worker, as the page sees it. */

import { transfer, wrap } from "comlink";
import { downloads } from "#generated/runtime.json";
import { fetchDownload } from "./downloads.js";
import { Died, isTraceback } from "./errors.js";
import { unpack } from "./packets.js";
import { lineIsFree, unpackStartUp } from "./start-up.js";
import { notLoaded, startWorker } from "./workers.js";

/** @import { OnProgress } from "./unpacker.js" */

export class Python {
  /** @type {Set<(reason: Error) => void>} */
  #pending = new Set();
  /** Its script is large, so it is made only when the line is free. @type {Worker | undefined} */
  #worker;
  /** @type {import("comlink").Remote<typeof import("./worker.js").api>} */
  #api = /** @type {any} */ (undefined);
  #hasStarted = false;
  /** @type {Error | null} */
  death = null;

  /** The line of a student's code that was last seen running. @type {number | null} */
  line = null;

  /** When the line has room for a lab's own part of treelab. @type {Promise<unknown>} */
  #hasRoom = Promise.resolve();
  /** @type {Map<string, Promise<unknown>>} */
  #labs = new Map();

  /**
   * @param {object} [options]
   * @param {OnProgress} [options.onProgress]
   * @param {boolean} [options.isGuarded] whether it is for students' code
   * @param {string} [options.distribution] the address of a full distribution to start instead of ours
   */
  constructor({ onProgress = () => {}, isGuarded = false, distribution } = {}) {
    this.started = this.#watch(async () => {
      const booted = lineIsFree().then(() => this.#boot(distribution));
      await Promise.all([booted, distribution || this.#download(onProgress)]);
      if (isGuarded) await this.#api.guard();
    }).then(
      () => {
        this.#hasStarted = true;
      },
      (error) => {
        this.stop(error instanceof Error ? error : new Error(`Python could not start: ${error}`));
        throw this.death;
      },
    );
  }

  /** @param {string} [distribution] */
  #boot(distribution) {
    if (this.death) throw this.death;
    this.#worker = startWorker(WORKER_FILE);
    this.#api = wrap(this.#worker);
    this.#worker.addEventListener("error", () =>
      this.stop(
        this.#hasStarted ? new Died("Python stopped unexpectedly.") : notLoaded(WORKER_FILE),
      ),
    );
    this.#worker.addEventListener("message", ({ data }) => data.report && this.#hear(data.report));
    return this.#api.boot(distribution);
  }

  /** @param {import("./guards.js").Report} report */
  #hear(report) {
    if ("line" in report) this.line = report.line;
    else this.stop(new Died(`Python stopped: ${report.fatal}`, report.dump));
  }

  /** @param {OnProgress} onProgress */
  #download(onProgress) {
    let makeRoom = () => {};
    this.#hasRoom = new Promise((resolve) => {
      makeRoom = () => resolve(null);
    });
    return unpackStartUp(
      (name, bytes) => void this.#api.deliver(name, transfer(bytes, [bytes.buffer])),
      (loaded, total) => void (this.death || onProgress(loaded, total)),
      makeRoom,
    );
  }

  /**
   * Fetch ahead what a lab needs in order to open. Should that fail, its imports ask again.
   * @param {string} lab
   */
  addLab(lab) {
    const add = async () => {
      await Promise.race([this.#hasRoom, this.started]);
      const bytes = await fetchDownload(downloads[`lab-${lab}`]);
      await this.#watch(() => this.#api.addToLibrary(transfer(bytes, [bytes.buffer])));
    };
    const added = this.#labs.get(lab) ?? add().catch(() => this.#labs.delete(lab));
    this.#labs.set(lab, added);
    return added;
  }

  /**
   * Call a function of bridge.py.
   * @param {string} name
   * @param {unknown[]} args
   */
  async call(name, ...args) {
    const packet = await this.send(name, ...args);
    return packet && unpack(packet);
  }

  /**
   * Call a function of bridge.py that may refuse its input, and throw the refusal. That of a file
   * has as its cause where the table was found.
   * @param {string} name
   * @param {unknown[]} args
   */
  async ask(name, ...args) {
    const answer = await this.call(name, ...args);
    if (answer.problem) throw new Error(answer.problem, { cause: answer.source });
    return answer;
  }

  /**
   * Call a function of bridge.py, and return its packet as it comes.
   * @param {string} name
   * @param {unknown[]} args
   */
  async send(name, ...args) {
    await this.started;
    try {
      return await this.#watch(() => this.#api.call(name, ...args));
    } catch (error) {
      if (error !== this.death && !isTraceback(error)) this.stop(new Died(`${error}`));
      throw this.death ?? error;
    }
  }

  /**
   * @param {string[]} names of packages served with the site
   * @param {string} [code] whose imports a full distribution loads as well
   */
  async install(names, code = "") {
    await this.started;
    return this.#watch(() => this.#api.install(names, code));
  }

  /**
   * @param {string} path
   * @param {ArrayBuffer} [bytes] none to remove the file
   */
  async write(path, bytes) {
    await this.started;
    return this.#watch(() => this.#api.write(path, bytes));
  }

  /** Have a guarded Python keep `line` up to date within loops, or not. @param {boolean} isOn */
  async reportLines(isOn) {
    await this.started;
    return this.#watch(() => this.#api.reportLines(isOn));
  }

  async memory() {
    await this.started;
    return this.#watch(() => this.#api.memory());
  }

  /** End the worker, and fail all that waits on it. @param {Error} reason */
  stop(reason) {
    this.death ??= reason;
    this.#worker?.terminate();
    for (const reject of this.#pending) reject(this.death);
  }

  /**
   * @template T
   * @param {() => Promise<T>} ask
   * @returns {Promise<T>}
   */
  #watch(ask) {
    return new Promise((resolve, reject) => {
      if (this.death) throw this.death;
      this.#pending.add(reject);
      ask()
        .then(resolve, reject)
        .finally(() => this.#pending.delete(reject));
    });
  }
}
