/** A student's answers to one lesson, as they are kept between visits. */

import { isText, recordOf } from "../../saved.js";

/**
 * @typedef {object} Work
 * @property {Record<string, string>} answers by the id of the question, even one that has gone
 * @property {Record<string, string>} [checksums] those that the questions had when they were answered
 * @property {string[]} checked the typed answers on which feedback was asked for
 * @property {number[]} seen steps
 * @property {number} step the last one visited
 * @property {"none" | "current" | "outdated"} copy the file that the student has downloaded
 *
 * @typedef {object} Kept
 * @property {1} version
 * @property {string} student the ID last typed
 * @property {Record<string, Work>} work by ID in a personal lesson, and otherwise under ""
 *
 * @typedef {{ read: () => any, write: (value: Kept) => boolean }} Store
 */

/** @type {Work} */
const NO_WORK = { answers: {}, checksums: {}, checked: [], seen: [], step: 1, copy: "none" };

export const areAnswers = recordOf(isText);

/**
 * @param {Record<string, string> | undefined} entries
 * @param {string} id of a question, which may be such a word as "constructor"
 */
const entryOf = (entries, id) => (entries && Object.hasOwn(entries, id) ? entries[id] : "");

/** @param {any} work */
const isWork = (work) =>
  areAnswers(work?.answers) && Array.isArray(work.checked) && Array.isArray(work.seen);

export class Sheet {
  /** Whose work is in use. */
  owner = "";
  /** Whether what was last written will outlast the visit. */
  isLasting = true;
  #store;
  /** @type {Kept | null} */
  #latest = null;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** Read afresh for each event and each drawing, since another tab may have answered. */
  get #kept() {
    if (!this.#latest) queueMicrotask(() => this.#forget());
    this.#latest ??= this.#read();
    return this.#latest;
  }

  #forget() {
    this.#latest = null;
  }

  /** @param {Partial<Kept>} changes */
  #write(changes) {
    this.isLasting = this.#store.write({ ...this.#kept, ...changes });
    this.#forget();
  }

  /** @returns {Kept} */
  #read() {
    const { student, work } = this.#store.read() ?? {};
    const sound = Object.entries(work ?? {}).filter(([, each]) => isWork(each));
    return { version: 1, student: `${student ?? ""}`, work: Object.fromEntries(sound) };
  }

  get student() {
    return this.#kept.student;
  }

  set student(student) {
    this.#write({ student });
  }

  /** @returns {Work} */
  get work() {
    const { work } = this.#kept;
    return Object.hasOwn(work, this.owner) ? work[this.owner] : NO_WORK;
  }

  /** @param {Partial<Work>} changes */
  change(changes) {
    this.#write({ work: { ...this.#kept.work, [this.owner]: { ...this.work, ...changes } } });
  }

  /** @param {string} id of a question */
  answerTo(id) {
    return entryOf(this.work.answers, id);
  }

  /**
   * Return whether a question's data or settings have changed since it was answered.
   * @param {string} id
   * @param {Work["checksums"]} checksums the present ones
   */
  isOutdated(id, checksums) {
    const [then, now] = [entryOf(this.work.checksums, id), entryOf(checksums, id)];
    return !!then && !!now && then !== now;
  }

  /**
   * Put other answers in place of some, which are then no longer checked.
   * @param {Record<string, string>} given
   * @param {Work["checksums"]} checksums those of the lesson in which they were given
   */
  record(given, checksums) {
    const { answers, checked, checksums: earlier } = this.work;
    const filled = Object.entries({ ...answers, ...given }).filter(([, answer]) => answer);
    const checksumOf = (/** @type {string} */ id) =>
      entryOf(Object.hasOwn(given, id) ? checksums : earlier, id);
    const known = filled.map(([id]) => [id, checksumOf(id)]).filter(([, checksum]) => checksum);
    this.change({
      answers: Object.fromEntries(filled),
      checksums: Object.fromEntries(known),
      checked: checked.filter((id) => !Object.hasOwn(given, id)),
    });
    this.outdateCopy();
  }

  outdateCopy() {
    if (this.work.copy === "current") this.change({ copy: "outdated" });
  }

  clear() {
    this.change({ ...NO_WORK, step: this.work.step });
  }
}
