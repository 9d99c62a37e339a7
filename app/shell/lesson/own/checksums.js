/** What a marked lesson's answers rest on, with its data as they came: see teaching/checksums.py. */

import { bundledEntry } from "../../../labs/kit/data.js";
import { sharedPython } from "../../../runtime/shared-python.js";
import { pathOf, place } from "../../tables/files.js";
import { loadTable } from "../../tables/resolve.js";
import { fileBehind } from "../../tables/tables.js";
import { askPython } from "./file.js";

/**
 * Load the questions' data files, which then last for the visit, and return the checksums by question.
 * @param {import("./lesson.js").OwnLesson} lesson
 * @returns {Promise<Record<string, string>>}
 */
export async function checksumsOf(lesson) {
  const states = await Promise.all(lesson.questions.map((question) => lesson.stateFor(question)));
  const byData = new Map(states.map(({ values }) => [values.data, values]));
  /** @type {Record<string, string>} */
  const paths = {};
  for (const [data, values] of byData) {
    if (!data || data === "own" || bundledEntry(values)) continue;
    await loadTable(values); // if it cannot be had, its step says why
    const file = fileBehind(values);
    if (!file) continue;
    await place(sharedPython(), file);
    paths[data] = pathOf(file);
  }
  return (await askPython("checksums", [await lesson.file.path(), paths])).checksums;
}
