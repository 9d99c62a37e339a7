/** An instructor's lesson file. Python reads it, and keeps its answers: see teaching/page.py. */

import { sharedPython } from "../../../runtime/shared-python.js";
import { brief } from "../../link.js";
import { siteFile } from "../../site.js";

/**
 * @import { Question, Step } from "../../../labs/kit/lab.js"
 *
 * @typedef {object} Marking
 * @property {"number" | "word" | "text"} kind what is typed, if there are no choices
 * @property {string} summary what it asks, without its facts
 * @property {number} points 0 unless the page can mark it
 * @property {boolean} hasFeedback
 * @property {boolean} needsFacts for that feedback
 * @property {string[] | null} depends the settings that it rests on, unless they must be measured
 *
 * @typedef {Question & Marking} OwnQuestion
 * @typedef {Omit<Step, "questions"> & { lab: string, hide: string, questions: OwnQuestion[] }} OwnStep
 *
 * @typedef {object} Contents
 * @property {string} title
 * @property {boolean} isPersonal
 * @property {boolean} isMarked
 * @property {boolean} holdsAnswers
 * @property {[form: string, term: string, meaning: string][]} glossary
 * @property {string[]} slips faults that it opens with
 * @property {OwnStep[]} steps
 */

const MAX_BYTES = 1e6;
let nFiles = 0;

/**
 * Call a function of teaching/page.py.
 * @param {string} name
 * @param {unknown[]} args
 * @param {[channel: number, serial: number, view: string]} [screen] that the function takes first
 */
export const askPython = (name, args, screen) =>
  sharedPython().ask("teach", name, JSON.stringify(args), ...(screen ?? []));

/** Return a lesson's path in the site. @param {string} name */
export const fileNameOf = (name) => `${encodeURIComponent(name)}.toml`;

export class LessonFile {
  #path = `/lessons/${nFiles++}.toml`;
  /** The Pythons that have been given it. */
  #holders = new WeakSet();
  #bytes;

  /** @param {ArrayBuffer} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /** @param {string} name the stem of the file's */
  static async fetch(name) {
    if (!/^[^/\\]+$/.test(name))
      throw new Error(`“lesson” must name a file beside the site, not “${brief(name)}”.`);
    const blob = await siteFile(fileNameOf(name));
    if (blob.size > MAX_BYTES) throw new Error("The lesson is larger than the limit of 1 MB.");
    return new LessonFile(await blob.arrayBuffer());
  }

  /** Return the path at which the Python that is alive now has it. */
  async path() {
    const python = sharedPython();
    if (!this.#holders.has(python)) await python.write(this.#path, this.#bytes);
    this.#holders.add(python);
    return this.#path;
  }

  /** @returns {Promise<Contents>} */
  async contents() {
    return askPython("compiled", [await this.path()]);
  }
}
