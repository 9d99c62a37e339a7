/** Where a link's keys lead: to which lab, with which values and table, and what is wrong with them. */

import { LABS, loadLab } from "../labs/index.js";
import { isBundled, TABLE_KEYS, tableKey } from "../labs/kit/data.js";
import { parse, spell } from "../labs/kit/settings.js";
import { DEFAULT_LAB } from "./address.js";
import { modelAt, settingsFor } from "./chosen.js";
import { brief, defaultsOf, readKeys } from "./link.js";
import { byName } from "./tables/columns.js";
import { loadTable, resolveTable } from "./tables/resolve.js";
import { ownPredictors } from "./tables/tables.js";

/**
 * @import { Lab } from "../labs/kit/lab.js"
 * @import { Values } from "../labs/kit/settings.js"
 * @import { Chosen } from "./chosen.js"
 *
 * @typedef {object} Route How the student comes to some keys.
 * @property {Chosen} [before] what was chosen there, if they have been there before
 * @property {Values} [carried] to keep, if it is no link that leads there
 * @property {number} [step] to turn to on arriving, or the last if there are fewer
 * @property {boolean} [isOwnMove] as opposed to an address that was opened
 * @property {boolean} [isForStepOnly] whether the keys choose nothing for later steps and labs
 *
 * @typedef {object} Destination
 * @property {import("./results.js").State} state
 * @property {string[]} problems
 * @property {Values | null} awaited the link's own values, if it waits for its maker's file
 * @property {string} [missingData] why not even the step's own data can be had
 */

/**
 * Fetch the lab and the table that some keys name. Return null if the lab's file cannot be had.
 * @param {URLSearchParams} keys
 * @param {Route} route
 * @param {Chosen} chosen
 * @param {(lab: Lab) => Lab} inLesson gives a lab the step of an instructor's lesson
 * @returns {Promise<Destination | null>}
 */
export async function destinationOf(keys, { before, carried }, chosen, inLesson) {
  const wanted = keys.get("lab") ?? DEFAULT_LAB;
  const id = LABS.some((each) => each.id === wanted) ? wanted : DEFAULT_LAB;
  const loaded = await loadLab(id).catch(() => null);
  if (!loaded) return null;
  const lab = inLesson(loaded);
  const { values: linked, problems } = readKeys(lab, keys);
  if (id !== wanted) problems.unshift(`“lab” names no lab: “${brief(wanted)}”; using ${id}.`);
  Object.assign(linked, unlessGiven(lab, keys, carried ?? {}));

  const { values, fault, missingData } = await withUsableTable(lab, linked);
  const linksFault = keys.has("data") ? fault : null;
  if (linksFault) problems.push(linksFault.problem);
  if (carried) {
    const model = keys.has("model") ? {} : modelAt(chosen, lab, linked.step);
    const following = { ...settingsFor(chosen, values.data, lab), ...model };
    Object.assign(values, unlessGiven(lab, keys, following));
  }
  for (const [key, { isColumn, isTransient, initial }] of Object.entries(lab.settings)) {
    if (isColumn) values[key] = byName(ownPredictors(values), values[key]);
    if (before && isTransient) values[key] = initial;
  }
  if (before?.table.data) await loadTable(before.table); // the lesson may lead back to it
  const awaited = linksFault?.needsFile ? linked : null;
  return { state: { id, lab, values }, problems, awaited, missingData };
}

/**
 * Return those of some values that a lab can take, and that a link's keys leave open.
 * @param {Lab} lab
 * @param {URLSearchParams} keys
 * @param {Values} values
 */
function unlessGiven(lab, keys, values) {
  const parsed = Object.entries(values)
    .filter(([key]) => !keys.has(key))
    .map(([key, value]) => [key, parse(lab.settings[key], spell(value))]);
  return Object.fromEntries(parsed.filter(([, value]) => value !== undefined));
}

/**
 * Load the table that some values name. If it cannot be used, say why, and fall back on the step's.
 * @param {Lab} lab
 * @param {Values} values
 */
async function withUsableTable(lab, values) {
  const fault = await resolveTable(values, lab.settings.data);
  if (!fault) return { values };
  const { hide, theme, step } = values;
  const usual = defaultsOf(lab, step);
  const usualTable = Object.fromEntries(TABLE_KEYS.map((key) => [key, usual[key]]));
  /** @type {Values} */
  const fallback = isBundled(values) ? { ...values, ...usualTable } : { ...usual, hide, theme };
  const isOfStep = tableKey(values) === tableKey(usual);
  const stepsFault = isOfStep ? fault : await resolveTable(fallback, lab.settings.data);
  return { values: fallback, fault, missingData: stepsFault?.problem };
}
