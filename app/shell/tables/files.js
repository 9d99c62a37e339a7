/** The files that tables are read from: giving them to Python, and asking it about them. */

import { readersFor } from "../../runtime/console.js";
import { sharedPython } from "../../runtime/shared-python.js";

/**
 * @import { Python } from "../../runtime/python.js"
 * @import { Choices } from "./tables.js"
 * @typedef {{ name: string, bytes: ArrayBuffer, token: string }} TableFile
 * @typedef {TableFile | string} Source a file, or the name of a bundled data set
 */

const MAX_BYTES = 50e6;

/** What each Python has been given, by token. @type {WeakMap<Python, Map<string, Promise<any>>>} */
const given = new WeakMap();

export const newToken = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {Source} file */
export const pathOf = (file) =>
  typeof file === "string" ? file : `/tables/${file.token}/${file.name}`;

/**
 * @param {string} name
 * @param {Blob} blob
 * @returns {Promise<TableFile>}
 */
export async function fileOf(name, blob) {
  if (blob.size > MAX_BYTES) throw new Error("The file is larger than the limit of 50 MB.");
  const safe = name
    .replace(/[/\\\0]/g, "_")
    .replace(/^\.*$/, "table")
    .slice(-150);
  return { name: safe, bytes: await blob.arrayBuffer(), token: newToken() };
}

/**
 * Do some work for a Python, unless that has been done under the same token.
 * @template T
 * @param {Python} python
 * @param {string} token
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export function once(python, token, work) {
  const done = given.get(python) ?? new Map();
  given.set(python, done);
  if (!done.has(token)) {
    done.set(token, work());
    done.get(token).catch(() => done.delete(token));
  }
  return done.get(token);
}

/**
 * See that a Python can read a file at its path.
 * @param {Python} python
 * @param {TableFile} file
 */
export const place = (python, file) =>
  once(python, file.token, async () => {
    await python.install(readersFor(file));
    await python.write(pathOf(file), file.bytes);
  });

/**
 * @param {Python} python
 * @param {Source} file
 * @param {string} name
 * @param {unknown[]} args
 */
export async function callWith(python, file, name, ...args) {
  if (typeof file === "object") await place(python, file);
  return python.ask(name, ...args);
}

/**
 * Call one of the functions of bridge.py that take a table's path, and then JSON.
 * @param {string} name
 * @param {Source} file
 * @param {unknown[]} args
 */
export const askAbout = (name, file, ...args) =>
  callWith(sharedPython(), file, name, pathOf(file), ...args.map((arg) => JSON.stringify(arg)));

/**
 * Return the choices that a link's keys make of a file.
 * @param {Source} file
 * @param {Record<string, any>} values
 * @returns {Promise<Choices>}
 */
export async function linkedChoices(file, { data, read, columns = "", log, above }) {
  const args = [pathOf(file), data === "own" ? read : "", columns];
  return { ...(await callWith(sharedPython(), file, "linked_choices", ...args)), log, above };
}

/** Free Python's copy of a file. @param {TableFile} file */
export function remove(file) {
  const python = sharedPython();
  given.get(python)?.delete(file.token);
  python.write(pathOf(file)).catch(() => {});
}
