/** Tables beyond the catalogue: the student's own, files on the site, and prepared bundled ones. */

import { bundledEntry, LOADED_TABLES, tableKey } from "../../labs/kit/data.js";
import { sharedPython } from "../../runtime/shared-python.js";
import { inDatabase } from "../database.js";
import { siteFile, siteFolder } from "../site.js";
import { spellColumns } from "./columns.js";
import { callWith, fileOf, linkedChoices, newToken, once, pathOf, remove } from "./files.js";
import { spellOptions } from "./options.js";

/**
 * @import { Python } from "../../runtime/python.js"
 * @import { Source, TableFile } from "./files.js"
 * @typedef {import("./options.js").Options} Options
 * @typedef {{ response?: string, predictors?: string[], classes?: boolean, log?: boolean, above?: number | null, options?: Options, names?: string[], sheets?: string[] }} Choices
 *   `names` and `sheets` are all of the file's, by which a link gives the rest their places.
 * @typedef {{ file: Source, choices: Choices, token: string, entry: import("#generated/kit.js").DatasetEntry }} Table
 * @typedef {Table & { file: TableFile }} OwnTable
 */

const storage = inDatabase("table.v1");

/** By `tableKey`. Links may read the student's file in several ways. @type {Map<string, Table>} */
const tables = new Map();
/**
 * The student's file as they chose to read it, which is the one that is stored.
 * @type {OwnTable | null}
 */
let own = null;
/**
 * Return the table that some settings name, if it is not a bundled one.
 * @param {Record<string, any>} values
 */
export const tableOf = (values) =>
  tables.get(tableKey(values)) ?? (values.data === "own" ? own : null);

/**
 * Return the file that some settings read, if they read one.
 * @param {Record<string, any>} values
 */
export function fileBehind(values) {
  const file = tableOf(values)?.file;
  return typeof file === "object" ? file : null;
}

/**
 * Return the predictors of the student's table, if some settings use it.
 * @param {Record<string, any>} values
 */
export const ownPredictors = (values) =>
  (values.data === "own" && tableOf(values)?.choices.predictors) || [];

/**
 * Return the keys by which a link says which of its maker's files it shows, and how.
 * @param {Record<string, any>} values
 * @returns {Record<string, any>}
 */
export function ownKeys(values) {
  const table = values.data === "own" && tableOf(values);
  if (table) return keysOf(/** @type {OwnTable} */ (table));
  return { file: "", read: "" };
}

/** @param {OwnTable} table */
function keysOf({ file, choices }) {
  const read = spellOptions(/** @type {Required<Choices>} */ (choices));
  return { file: file.name, read, ...preparedKeys(choices) };
}

/**
 * Return the keys that say what is predicted, and from what.
 * @param {Choices} choices
 */
export function preparedKeys(choices) {
  const all = /** @type {Required<Choices>} */ (choices);
  return { columns: spellColumns(all.names, all), log: !!all.log, above: all.above ?? null };
}

/**
 * See that a Python has a table, and return its entry.
 * @param {Python} python
 * @param {Omit<Table, "entry">} table
 */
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
  if (![...tables.values()].some((table) => table.file === file)) remove(file);
}

/**
 * @template {Source} File
 * @param {File} file
 * @param {Choices} choices
 * @returns {Promise<Table & { file: File }>}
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

/**
 * Replace the student's table, and every other reading of its file.
 * @param {OwnTable | null} table
 */
function replaceOwn(table) {
  const old = [...tables].filter(([, { file }]) => file === own?.file);
  for (const [key] of old) tables.delete(key);
  const before = own?.file;
  own = table;
  if (table) put({ data: "own", ...keysOf(table) }, table);
  if (before) release(before);
  for (const [, { token }] of old) {
    sharedPython()
      .call("forget_table", token)
      .catch(() => {});
  }
}

/**
 * Make a file the student's table. Return whether it will outlast the visit.
 * @param {TableFile} file
 * @param {Choices} choices
 */
export async function useOwn(file, choices) {
  const table = await load(file, choices);
  replaceOwn(table);
  return storage.write(table);
}

export async function removeOwn() {
  replaceOwn(null);
  await storage.write(null);
}

/** Return the student's table, from storage if need be. */
export async function restoreOwn() {
  const table = own ? null : await storage.read();
  if (table && !own) replaceOwn(table);
  return own;
}

/**
 * Read the student's file as the keys `columns` and `read` say, storing nothing. Respell those keys
 * as links are written.
 * @param {OwnTable} table the student's
 * @param {Record<string, any>} values
 */
export async function loadLinked({ file }, values) {
  if (tables.has(tableKey(values))) return;
  const table = await load(file, await linkedChoices(file, values));
  put(Object.assign(values, keysOf(table)), table);
}

/**
 * Load the bundled data set or the file on the site that some keys name, prepared as they say.
 * @param {Record<string, any>} values
 */
export async function loadPublic(values) {
  if (tableOf(values)) return;
  const bundled = bundledEntry(values);
  const classes = values.task === "auto" ? undefined : values.task === "classes";
  const guided = bundled ? {} : { response: values.target || undefined, classes };
  const file = bundled ? values.data : await hostedFile(values.data);
  const table = await load(file, { ...guided, ...(await linkedChoices(file, values)) });
  const credit = bundled?.credit ?? "From this site.";
  put(values, { ...table, entry: { ...table.entry, id: values.data, credit } });
}

/** @param {string} path */
async function hostedFile(path) {
  const loaded = [...tables.values()].find(({ entry }) => entry.id === path);
  if (loaded) return loaded.file;
  const blob = await siteFile(path);
  const name = new URL(path, siteFolder).pathname.split("/").at(-1) ?? "";
  return fileOf(name.replace(/(%[\da-f]{2})+/gi, decodeURIComponent), blob); // "10%.csv" has no escape
}
