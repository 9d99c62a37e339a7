/** The table and the model that the student chose, and each table's settings: all follow them. */

import { isBundled, TABLE_KEYS } from "../labs/kit/data.js";
import { MODEL_KEYS } from "../labs/kit/model.js";
import { defaultsOf } from "./link.js";

/**
 * @import { Values } from "../labs/kit/settings.js"
 *
 * @typedef {object} Chosen Plain data, so that the browser's history can keep it.
 * @property {Values} table the keys that name it; empty until one is chosen
 * @property {Record<string, Values>} settings by the value of `data`
 * @property {Values} [model] the keys of the model picker, once one is set
 */

/** The settings that belong to a table, and not to a lab. */
const TABLE_SETTINGS = ["holdout", "train", "copies"];

/** @type {Chosen} */
export const NOTHING_CHOSEN = { table: {}, settings: {} };

/**
 * @param {Values} values
 * @param {string[]} keys
 */
const pick = (values, keys) =>
  Object.fromEntries(keys.filter((key) => key in values).map((key) => [key, values[key]]));

/**
 * Return the choices once the table of some values is the chosen one. Another table's m is dropped.
 * @param {Chosen} chosen
 * @param {Values} values
 * @returns {Chosen}
 */
export const withTable = (chosen, values) => ({
  ...chosen,
  table: pick(values, isBundled(values) ? ["data"] : TABLE_KEYS),
  ...(chosen.model && values.data !== chosen.table.data && { model: { ...chosen.model, m: null } }),
});

/**
 * Return the choices with the settings that some values give their table. A bundled table takes
 * each lab's default until the student sets another; any other keeps what it was first seen with.
 * @param {Chosen} chosen
 * @param {Values} values
 * @param {(key: string) => boolean} isSet whether the student set a key
 * @returns {Chosen}
 */
export function withSettings(chosen, values, isSet) {
  const kept = pick(values, isBundled(values) ? TABLE_SETTINGS.filter(isSet) : TABLE_SETTINGS);
  const settings = { ...chosen.settings[values.data], ...kept };
  return { ...chosen, settings: { ...chosen.settings, [values.data]: settings } };
}

/**
 * Return the settings kept for a table, as far as a lab has them.
 * @param {Chosen} chosen
 * @param {string} data
 * @param {import("./link.js").Lab} lab
 */
export const settingsFor = (chosen, data, lab) =>
  pick(chosen.settings[data] ?? {}, Object.keys(lab.settings));

/**
 * Return the choices with the model of some values, if the student has just set any of its keys.
 * A model is chosen for a table and its test rows, so those follow too. Trying another value of a
 * key that the step names is part of the step, as are the step's own data.
 * @param {Chosen} chosen
 * @param {import("./link.js").Lab} lab
 * @param {Values} values
 * @param {(key: string) => boolean} isSet
 * @returns {Chosen}
 */
export function withModel(chosen, lab, values, isSet) {
  const ofStep = (!values.all && lab.steps[values.step - 1]?.set) || {};
  const free = MODEL_KEYS.filter((key) => !(key in ofStep));
  if (!lab.settings.model || !free.some(isSet)) return chosen;
  const model = { ...chosen.model, ...pick(values, ofStep.model ? MODEL_KEYS : free) };
  if (ofStep.data) return { ...chosen, model };
  return { ...withSettings(withTable(chosen, values), values, () => true), model };
}

/**
 * Return the keys of the model that a step has. One that names its `model` has that alone; any
 * other has the student's, apart from the keys that it sets.
 * @param {Chosen} chosen
 * @param {import("./link.js").Lab} lab
 * @param {number} step
 */
export function modelAt(chosen, lab, step) {
  if (!lab.settings.model) return {};
  const ofStep = lab.steps[step - 1]?.set ?? {};
  const students = ofStep.model ? {} : chosen.model;
  return pick({ ...defaultsOf(lab, step), ...students, ...ofStep }, MODEL_KEYS);
}

/**
 * Return what is chosen on arriving at some keys.
 * @param {Chosen} chosen until now
 * @param {import("./results.js").State} state that they lead to
 * @param {URLSearchParams} keys
 * @param {import("./destination.js").Route} route
 */
export function chosenOnArrival(chosen, { lab, values }, keys, { before, carried, isForStepOnly }) {
  const kept = before ?? (carried ? chosen : chosenByLink(chosen, lab, values));
  const isSet = (/** @type {string} */ key) => !before && !isForStepOnly && keys.has(key);
  return withModel(withSettings(kept, values, isSet), lab, values, isSet);
}

/**
 * A link starts afresh, with any table that it names; but a step's own data change nothing.
 * @param {Chosen} chosen
 * @param {import("./link.js").Lab} lab
 * @param {Values} values
 */
function chosenByLink(chosen, lab, values) {
  if (values.data !== defaultsOf(lab, values.step).data || (values.data && !isBundled(values)))
    return withTable(NOTHING_CHOSEN, values);
  return lab.steps[values.step - 1]?.set?.data ? chosen : NOTHING_CHOSEN;
}
