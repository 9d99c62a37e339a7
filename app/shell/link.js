/**
 * A lab's state as keys and values, in a link or in an element's attributes. A key that is left out
 * takes its value from the lesson step, or else from the setting's default.
 */

import { parse, spell } from "../labs/kit/settings.js";
import { byPlace } from "./tables/columns.js";

/**
 * @import { Values } from "../labs/kit/settings.js"
 * @typedef {Pick<import("../labs/kit/lab.js").Lab, "settings" | "steps">} Lab
 */

const LINK_VERSION = "1";

/**
 * Return the values that a result depends on.
 * @param {Lab} lab
 * @param {Values} values
 * @returns {Values}
 */
export function fittedOf(lab, values) {
  const fitted = Object.keys(lab.settings).filter((key) => !lab.settings[key].viewOnly);
  return Object.fromEntries(fitted.map((key) => [key, values[key]]));
}

/**
 * Return every setting's value at a step that the student has just arrived at.
 * @param {Lab} lab
 * @param {number} step
 * @returns {Values}
 */
export function defaultsOf(lab, step) {
  const initial = Object.entries(lab.settings).map(([key, { initial }]) => [key, initial]);
  return { ...Object.fromEntries(initial), ...lab.steps[step - 1]?.set, step };
}

/**
 * Return the values that some keys give, and a sentence for each that is no good.
 * @param {Lab} lab
 * @param {URLSearchParams} keys
 */
export function readKeys(lab, keys) {
  const values = defaultsOf(lab, Number(parse(lab.settings.step, keys.get("step") ?? "") ?? 1));
  // A link that sets a lab up, and names no step, is no way into its lesson.
  values.all = !keys.has("step") && [...keys.keys()].some((key) => key !== "lab" && key !== "v");
  const problems = [];
  for (const [key, given] of keys) {
    if (key === "lab" || (key === "v" && given === LINK_VERSION)) continue;
    const setting = Object.hasOwn(lab.settings, key) ? lab.settings[key] : undefined;
    const value = parse(setting, given);
    if (value !== undefined) values[key] = value;
    else if (key === "v")
      problems.push("“v” says that this link is from another version of Tree Lab.");
    else if (!setting)
      problems.push(`“${brief(key)}” is not a setting of this lab, and was ignored.`);
    else {
      const range = setting.kind === "dataset" ? "a data set of this lab" : setting.range;
      problems.push(
        `“${key}” must be ${range}, not “${brief(given)}”; using ${spell(values[key]) || "none"}.`,
      );
    }
  }
  return { values, problems };
}

/** @param {string} given */
export const brief = (given) => (given.length > 40 ? `${given.slice(0, 40)}…` : given);

/**
 * Return the keys that give these values.
 * @param {string} id
 * @param {Lab} lab
 * @param {Values} values
 * @param {string[]} secrets predictors to give by place
 */
export function writeKeys(id, lab, values, secrets) {
  const atStep = defaultsOf(lab, values.step);
  const keys = new URLSearchParams({ lab: id });
  for (const [key, { initial, isColumn, isTransient }] of Object.entries(lab.settings)) {
    if (isTransient || (key === "all" && values.step === 1)) continue; // there, `step` says it
    const spelled = isColumn ? byPlace(secrets, values[key]) : spell(values[key]);
    const isUsual = values[key] === initial && values[key] === atStep[key];
    if (!isUsual || ["data", "seed"].includes(key) || (key === "step" && !values.all))
      keys.set(key, spelled);
  }
  keys.set("v", LINK_VERSION);
  return keys;
}

/**
 * Return those of the keys for how the page looks that are not as usual.
 * @param {Values} values
 * @returns {Values}
 */
export const lookOf = ({ hide, theme = "auto" }) => ({
  ...(hide && { hide }),
  ...(theme !== "auto" && { theme }),
});
