/** What follows when the student changes some settings. */

import { isBundled, UNPREPARED } from "../labs/kit/data.js";
import { settingsFor, withModel, withSettings, withTable } from "./chosen.js";
import { ownKeys, tableOf } from "./tables/tables.js";

/**
 * @import { Values } from "../labs/kit/settings.js"
 * @import { Chosen } from "./chosen.js"
 * @import { State } from "./results.js"
 */

/** A table that comes with a step is not one that the student picked. @param {Values} changes */
const picksTable = (changes) => "data" in changes && !("step" in changes);

/**
 * Return the values after some changes: what rested on them is reset, and a table has its settings.
 * @param {State} state
 * @param {Chosen} chosen
 * @param {Values} changes
 */
export function valuesAfter({ lab, values }, chosen, changes) {
  /** @type {Values} */
  const next = { ...values, ...("data" in changes && UNPREPARED), ...changes };
  Object.assign(next, ownKeys(next));
  const isNewTable = next.data !== values.data || tableOf(next) !== tableOf(values);
  const causes = Object.keys(changes).filter((key) => changes[key] !== values[key]);
  if (isNewTable) causes.push("data");
  for (const [key, { resetBy, initial }] of Object.entries(lab.settings)) {
    if (!(key in changes) && resetBy?.some((cause) => causes.includes(cause))) next[key] = initial;
  }
  const kept = isNewTable ? settingsFor(chosen, next.data, lab) : {};
  for (const key in kept) if (!(picksTable(changes) && key in changes)) next[key] = kept[key];
  return next;
}

/**
 * Return what is chosen after some changes.
 * @param {State} state before them
 * @param {Chosen} chosen
 * @param {Values} changes
 * @param {Values} next the values after them
 */
export function chosenAfter({ lab, values }, chosen, changes, next) {
  const isPicked = picksTable(changes);
  // At a step that brings its own data, trying another bundled table is part of the step.
  const isOfStep = !!lab.steps[values.step - 1]?.set.data && isBundled(next);
  const isSet = (/** @type {string} */ key) =>
    key in changes ||
    (isPicked && next[key] !== lab.settings[key]?.initial) ||
    (key === "train" && "holdout" in changes);
  const after = withSettings(isPicked && !isOfStep ? withTable(chosen, next) : chosen, next, isSet);
  return "step" in changes ? after : withModel(after, lab, next, (key) => key in changes);
}
