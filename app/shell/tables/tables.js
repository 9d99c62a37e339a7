/** Tables that are not bundled: the student's own, kept in this browser, and files on the site. */

import { createStore, del, get, set } from "idb-keyval";
import { LOADED_TABLES, tableKey } from "../../labs/shared/data.js";
import { readersFor } from "../../runtime/console.js";
import { sharedPython } from "../../runtime/shared-python.js";
import { spellColumns } from "./columns.js";

/**
 * @import { Python } from "../../runtime/python.js"
 * @typedef {{ name: string, bytes: ArrayBuffer, token: string }} TableFile
 * @typedef {{ response?: string, predictors?: string[], classes?: boolean, options?: Record<string, any>, names?: string[] }} Choices
 * @typedef {{ file: TableFile, choices: Choices, token: string, entry: import("../../labs/shared/data.js").DatasetEntry }} Table
 */

const MOST_BYTES = 50e6;
const STORED = "table.v1";
const store = () => createStore("tree-lab", "tables");

/** @type {Map<string, Table>} */
const tables = new Map();
/** What each Python has been given, by token. @type {WeakMap<Python, Map<string, Promise<any>>>} */
const given = new WeakMap();

const newToken = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {TableFile} file */
const pathOf = ({ token, name }) => `/tables/${token}/${name}`;

/** Return the table that some settings name, if it is not a bundled one. @param {Record<string, any>} values */
export const tableOf = (values) => tables.get(tableKey(values)) ?? null;

/** Return the predictors of the student's table, if some settings use it. @param {Record<string, any>} values */
export const ownPredictors = ({ data }) =>
  (data === "own" && tables.get(data)?.choices.predictors) || [];

/** Return the keys by which a link says which of its maker's files and columns it shows. @param {Record<string, any>} values */
export function ownKeys({ data }) {
  const own = data === "own" ? tables.get(data) : null;
  const choices = /** @type {Required<Choices>} */ (own?.choices);
  return { file: own?.file.name ?? "", columns: own ? spellColumns(choices.names, choices) : "" };
}

/** @param {string} name @param {Blob} blob @returns {Promise<TableFile>} */
export async function fileOf(name, blob) {
  if (blob.size > MOST_BYTES) throw new Error("The file is larger than the limit of 50 MB.");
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
  if (answer.problem) throw new Error(answer.problem);
  return answer;
}

/** Read a file and describe its columns. @param {TableFile} file @param {Record<string, any>} options */
export const preview = (file, options) =>
  callWith(sharedPython(), file, "preview_table", pathOf(file), JSON.stringify(options));

/** See that a Python has a table, and return its entry. @param {Python} python @param {Omit<Table, "entry">} table */
export const supply = (python, { file, choices, token }) =>
  once(python, token, () =>
    callWith(python, file, "use_table", token, pathOf(file), JSON.stringify(choices)),
  );

/** Free Python's copy of a file that no table uses. @param {TableFile} file */
export function release(file) {
  if ([...tables.values()].some((table) => table.file === file)) return;
  const python = sharedPython();
  given.get(python)?.delete(file.token);
  python.write(pathOf(file)).catch(() => {});
}

/** @param {string} key @param {Table | null} table */
function put(key, table) {
  const old = tables.get(key);
  tables.delete(key);
  LOADED_TABLES.delete(key);
  if (table) {
    tables.set(key, table);
    LOADED_TABLES.set(key, table.entry);
  }
  if (!old) return;
  release(old.file);
  sharedPython()
    .call("forget_table", old.token)
    .catch(() => {});
}

/** Make a file the student's table. Return whether it will outlast the visit. @param {TableFile} file @param {Choices} choices */
export async function useOwn(file, choices) {
  const draft = { file, choices, token: newToken() };
  const table = { ...draft, entry: await supply(sharedPython(), draft) };
  put("own", table);
  return storing(() => set(STORED, table, store()).then(() => true));
}

export async function removeOwn() {
  put("own", null);
  await storing(() => del(STORED, store()));
}

/** Return the student's table, from storage if need be. */
export async function restoreOwn() {
  const table = tables.has("own") ? null : await storing(() => get(STORED, store()));
  if (table && !tables.has("own")) put("own", table);
  return tables.get("own") ?? null;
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
  const draft = { file: await fileOf(name, await response.blob()), choices, token: newToken() };
  const entry = {
    ...(await supply(sharedPython(), draft)),
    id: values.data,
    credit: "From this site.",
  };
  if (!tableOf(values)) put(tableKey(values), { ...draft, entry });
}
