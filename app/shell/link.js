/**
 * A lab's state as keys and values, in a link or in an element's attributes. A key that is left out
 * takes its value from the lesson step, or else from the setting's default.
 */

import { choice, number, spell, text } from "../labs/kit/settings.js";
import { byPlace, COLUMNS_PATTERN } from "./tables/columns.js";
import { OPTIONS_PATTERN } from "./tables/options.js";

/**
 * @import { Values } from "../labs/kit/settings.js"
 * @typedef {import("../labs/kit/lab.js").Lab<any, any>} Lab
 */

export const LINK_VERSION = "1";

/** Return a lab's settings with those that every lab has. @param {Lab} lab @returns {import("../labs/kit/lab.js").Declarations} */
export function declarationsOf(lab) {
  const shell = /** @type {const} */ ({ place: "none", viewOnly: true });
  return {
    step: number({
      ...shell,
      label: "Step",
      initial: 1,
      min: 1,
      max: Math.max(lab.steps.length, 1),
    }),
    ...lab.settings,
    file: text({
      ...shell,
      label: "File",
      about: "With data=own, the name of the file to open",
      pattern: /./,
      range: "a file's name",
    }),
    columns: text({
      ...shell,
      label: "Columns",
      about: "With data=own, the response and the predictors by place",
      pattern: COLUMNS_PATTERN,
      range: "such as 13n_1-4.7, with c in place of n for classes",
    }),
    read: text({
      ...shell,
      label: "Reading",
      about: "With data=own, the corrections to the reader's guesses; by default the student's own",
      pattern: OPTIONS_PATTERN,
      range: "auto, or a list such as header-1,encoding-cp1250,separator-59,sheet-2,3-text",
    }),
    target: text({
      ...shell,
      label: "Response",
      about: "For a file on the site; by default guessed",
      pattern: /./,
      range: "a column's name",
    }),
    task: choice({
      ...shell,
      label: "Task",
      about: "For a file on the site",
      options: { auto: "Guess", numbers: "Numbers", classes: "Classes" },
      initial: "auto",
    }),
    hide: text({
      ...shell,
      label: "Hide",
      pattern: /^[\w., -]+$/,
      range: "names with commas, such as nav,panel.tree,control.seed",
    }),
    theme: choice({
      ...shell,
      label: "Theme",
      options: { auto: "As the device", light: "Light", dark: "Dark" },
      initial: "auto",
    }),
  };
}

/** Return the values that Python is given. @param {Lab} lab @param {Values} values @returns {Values} */
export function fittedOf(lab, values) {
  const fitted = Object.keys(lab.settings).filter((key) => !lab.settings[key].viewOnly);
  return Object.fromEntries(fitted.map((key) => [key, values[key]]));
}

/** Return every setting's value at a step that the student has just arrived at. @param {Lab} lab @param {number} step @returns {Values} */
export function defaultsOf(lab, step) {
  const initial = Object.entries(declarationsOf(lab)).map(([key, { initial }]) => [key, initial]);
  return { ...Object.fromEntries(initial), ...lab.steps[step - 1]?.set, step };
}

/** Return the values that some keys give, and a sentence for each that is no good. @param {Lab} lab @param {URLSearchParams} keys */
export function readKeys(lab, keys) {
  const declarations = declarationsOf(lab);
  const values = defaultsOf(lab, declarations.step.parse(keys.get("step") ?? "") ?? 1);
  const problems = [];
  for (const [key, given] of keys) {
    if (key === "lab" || (key === "v" && given === LINK_VERSION)) continue;
    const setting = Object.hasOwn(declarations, key) ? declarations[key] : null;
    const value = setting?.parse(given);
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

/** Return the keys that give these values. @param {string} id @param {Lab} lab @param {Values} values @param {string[]} secrets predictors to give by place */
export function writeKeys(id, lab, values, secrets) {
  const atStep = defaultsOf(lab, values.step);
  const keys = new URLSearchParams({ lab: id });
  for (const [key, { initial, isColumn, isTransient }] of Object.entries(declarationsOf(lab))) {
    if (isTransient) continue;
    const spelled = isColumn ? byPlace(secrets, values[key]) : spell(values[key]);
    const isUsual = values[key] === initial && values[key] === atStep[key];
    if (!isUsual || key === "data" || key === "seed") keys.set(key, spelled);
  }
  keys.set("v", LINK_VERSION);
  return keys;
}
