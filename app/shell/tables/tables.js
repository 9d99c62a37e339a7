/** Tables that are not bundled: the student's own, kept in this browser, and files on the site. */

import { createStore, del, get, set } from "idb-keyval";
import { LOADED_TABLES, tableKey } from "../../labs/kit/data.js";
import { readersFor } from "../../runtime/console.js";
import { sharedPython } from "../../runtime/shared-python.js";
import { spellColumns } from "./columns.js";
import { spellOptions } from "./options.js";

/**
 * @import { Python } from "../../runtime/python.js"
 * @typedef {{ name: string, bytes: ArrayBuffer, token: string }} TableFile
 * @typedef {import("./options.js").Options} Options
 * @typedef {{ response?: string, predictors?: string[], classes?: boolean, options?: Options, names?: string[], sheets?: string[] }} Choices
 *   `names` and `sheets` are all of the file's, by which a link gives the rest their places.
 * @typedef {{ file: TableFile, choices: Choices, token: string, entry: import("#generated/kit.js").DatasetEntry }} Table
 */

const MAX_BYTES = 50e6;
const STORED = "table.v1";
const store = () => createStore("tree-lab", "tables");

/** By `tableKey`. Links may read the student's file in several ways. @type {Map<string, Table>} */
const tables = new Map();
/** The student's file as they chose to read it, which is the one that is stored. @type {Table | null} */
let own = null;
/** What each Python has been given, by token. @type {WeakMap<Python, Map<string, Promise<any>>>} */
const given = new WeakMap();

const newToken = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {TableFile} file */
const pathOf = ({ token, name }) => `/tables/${token}/${name}`;

/** Return the table that some settings name, if it is not a bundled one. @param {Record<string, any>} values */
export const tableOf = (values) =>
  tables.get(tableKey(values)) ?? (values.data === "own" ? own : null);

/** Return the predictors of the student's table, if some settings use it. @param {Record<string, any>} values */
export const ownPredictors = (values) =>
  (values.data === "own" && tableOf(values)?.choices.predictors) || [];

/** Return the keys by which a link says which of its maker's files it shows, and how. @param {Record<string, any>} values */
export function ownKeys(values) {
  const table = values.data === "own" && tableOf(values);
  return table ? keysOf(table) : { file: "", columns: "", read: "" };
}

/** @param {Table} table */
function keysOf({ file, choices }) {
  const all = /** @type {Required<Choices>} */ (choices);
  return { file: file.name, columns: spellColumns(all.names, all), read: spellOptions(all) };
}

/** @param {string} name @param {Blob} blob @returns {Promise<TableFile>} */
export async function fileOf(name, blob) {
  if (blob.size > MAX_BYTES) throw new Error("The file is larger than the limit of 50 MB.");
  const safe = name
    .replace(/[/\\\0]/g, "_")
    .replace(/^\.*$/, "table")
    .slice(-150);
  return { name: safe, bytes: await blob.arrayBuffer(), token: newToken() };
}

/** @template T @param {Python} python @param {string} token @param {() => Promise<T>} work @returns {Promise<T>} */
function once(python, token, work) {
  const done = given.get(python) ?? new Map();
  given.set(python, done);
  if (!done.has(token)) {
    done.set(token, work());
    done.get(token).catch(() => done.delete(token));
  }
  return done.get(token);
}

/** @param {Python} python @param {TableFile} file @param {string} name @param {unknown[]} args */
async function callWith(python, file, name, ...args) {
  await once(python, file.token, async () => {
    await python.install(readersFor(file));
    await python.write(pathOf(file), file.bytes);
  });
  const answer = await python.call(name, ...args);
  if (answer.problem) throw new Error(answer.problem, { cause: answer.source });
  return answer;
}

/** Read a file and describe its columns. @param {TableFile} file @param {Options} options */
export const preview = (file, options) =>
  callWith(sharedPython(), file, "preview_table", pathOf(file), JSON.stringify(options));

/**
 * Judge a file's columns as predictors of a response.
 * @param {TableFile} file
 * @param {Choices} choices
 */
export const advise = (file, choices) =>
  callWith(sharedPython(), file, "advise_on_table", pathOf(file), JSON.stringify(choices));

/**
 * Return the choices that a link's keys make of a file.
 * @param {TableFile} file
 * @param {Record<string, any>} values
 * @returns {Promise<Choices>}
 */
export const linkedChoices = (file, { read, columns }) =>
  callWith(sharedPython(), file, "linked_choices", pathOf(file), read, columns);

/** See that a Python has a table, and return its entry. @param {Python} python @param {Omit<Table, "entry">} table */
export const supply = (python, { file, choices, token }) =>
  once(python, token, async () => {
    const entry = await callWith(
      python,
      file,
      "use_table",
      token,
      pathOf(file),
      JSON.stringify(choices),
    );
    if (token === own?.token) Object.assign(own.entry, entry); // an older version may have stored it
    return entry;
  });

/** Free Python's copy of a file that no table uses. @param {TableFile} file */
export function release(file) {
  if ([...tables.values()].some((table) => table.file === file)) return;
  const python = sharedPython();
  given.get(python)?.delete(file.token);
  python.write(pathOf(file)).catch(() => {});
}

/**
 * @param {TableFile} file
 * @param {Choices} choices
 * @returns {Promise<Table>}
 */
async function load(file, choices) {
  const draft = { file, choices, token: newToken() };
  return { ...draft, entry: await supply(sharedPython(), draft) };
}

/**
 * Keep a table as the one that some keys name, unless another got there first.
 * @param {Record<string, any>} values
 * @param {Table} table
 */
function put(values, table) {
  const key = tableKey(values);
  if (tables.has(key)) return;
  tables.set(key, table);
  LOADED_TABLES.set(key, table.entry);
}

/** Replace the student's table, and every other reading of its file. @param {Table | null} table */
function replaceOwn(table) {
  const old = [...tables].filter(([, { file }]) => file === own?.file);
  for (const [key] of old) tables.delete(key);
  own = table;
  if (table) put({ data: "own", ...keysOf(table) }, table);
  for (const [, { file, token }] of old) {
    release(file);
    sharedPython()
      .call("forget_table", token)
      .catch(() => {});
  }
}

/** Make a file the student's table. Return whether it will outlast the visit. @param {TableFile} file @param {Choices} choices */
export async function useOwn(file, choices) {
  const table = await load(file, choices);
  replaceOwn(table);
  return storing(() => set(STORED, table, store()).then(() => true));
}

export async function removeOwn() {
  replaceOwn(null);
  await storing(() => del(STORED, store()));
}

/** Return the student's table, from storage if need be. */
export async function restoreOwn() {
  const table = own ? null : await storing(() => get(STORED, store()));
  if (table && !own) replaceOwn(table);
  return own;
}

/**
 * Read the student's file as the keys `columns` and `read` say, storing nothing. Respell those keys
 * as links are written.
 * @param {Table} table the student's
 * @param {Record<string, any>} values
 */
export async function loadLinked({ file }, values) {
  if (tables.has(tableKey(values))) return;
  const table = await load(file, await linkedChoices(file, values));
  put(Object.assign(values, keysOf(table)), table);
}

/** Return what storage gives, or nothing if it is blocked or full. @param {() => Promise<any>} work */
async function storing(work) {
  try {
    return await work();
  } catch {
    return undefined;
  }
}

/** Load the file on the site that the keys `data`, `target` and `task` describe. @param {Record<string, any>} values */
export async function loadHosted(values) {
  if (tableOf(values)) return;
  const site = new URL("..", import.meta.url);
  const url = new URL(values.data, site);
  if (url.origin !== site.origin || url.protocol !== site.protocol) {
    throw new Error("Only files on the lab's own site can be loaded this way.");
  }
  const mode = site.origin === location.origin ? "same-origin" : "cors";
  const response = await fetch(url, { mode, redirect: mode === "cors" ? "error" : "follow" }).catch(
    () => null,
  );
  if (!response?.ok) throw new Error("The site has no such file.");
  const name = decodeURIComponent(url.pathname.split("/").at(-1) ?? "");
  const classes = values.task === "auto" ? undefined : values.task === "classes";
  const choices = { response: values.target || undefined, classes };
  const table = await load(await fileOf(name, await response.blob()), choices);
  put(values, { ...table, entry: { ...table.entry, id: values.data, credit: "From this site." } });
}
