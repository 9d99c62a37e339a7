/** Finding the table that a link's `data` names, when it is not a bundled one. */

import { datasetOf, isBundled } from "../../labs/kit/data.js";
import { accepts } from "../../labs/kit/settings.js";
import { brief } from "../link.js";
import { loadLinked, loadPublic, ownKeys, restoreOwn } from "./tables.js";

/**
 * @import { Setting, Values } from "../../labs/kit/settings.js"
 * @typedef {{ problem: string, needsFile?: boolean }} Fault
 */

/**
 * Load a lab's table and complete its keys. Return why it cannot be used, or null if it can.
 * @param {Values} values
 * @param {Setting} [setting]
 * @returns {Promise<Fault | null>}
 */
export async function resolveTable(values, setting) {
  if (setting?.kind !== "dataset") return null;
  const fault = await loadTable(values);
  if (fault) return fault;
  Object.assign(values, ownKeys(values));
  const isUsable = accepts(setting, datasetOf(values));
  return isUsable && (setting.tables !== "none" || isBundled(values))
    ? null
    : {
        problem: `“data” must be ${setting.range}, so this lab cannot use “${brief(values.data)}”.`,
      };
}

/**
 * Load the table that some keys name. Return why it cannot be had, or null if it can.
 * @param {Values} values
 * @returns {Promise<Fault | null>}
 */
export async function loadTable(values) {
  if (isBundled(values)) return null;
  if (values.data !== "own") {
    const failure = await loadPublic(values).catch((error) => error);
    return failure ? { problem: `“data” names “${brief(values.data)}”. ${failure.message}` } : null;
  }
  const own = await restoreOwn();
  if (!own || (values.file && values.file !== own.file.name)) {
    const problem = values.file
      ? `This link was made with the file “${values.file}”, which links never carry. Open your copy of it to see the same.`
      : "This asks for a table of your own, which links never carry. Open its file to go on.";
    return { problem, needsFile: true };
  }
  // A key that is left out means what the student chose.
  const chosen = ownKeys({ data: "own" });
  if (!values.columns && !values.log && (values.above ?? null) === null) {
    Object.assign(values, { log: chosen.log, above: chosen.above });
  }
  values.columns ||= chosen.columns;
  values.read ||= chosen.read;
  const failure = await loadLinked(own, values).catch((error) => error);
  return failure
    ? { problem: `This link does not fit your table. ${failure.message}`, needsFile: true }
    : null;
}
