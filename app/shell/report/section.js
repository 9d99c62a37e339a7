/** What a report says of one lab, as plain data that can be stored. */

import { datasetOf, repeatsNote, TABLE_KEYS } from "../../labs/kit/data.js";
import { sharedPython } from "../../runtime/shared-python.js";
import { whole } from "../../widgets/format.js";
import { viewText } from "../results.js";
import { siteLink } from "../site.js";
import { asSvg } from "../tools/pictures.js";

/**
 * @import { ColumnSummary } from "#generated/kit.js"
 * @import { Setting, Values } from "../../labs/kit/settings.js"
 * @import { Rows } from "../../widgets/figure.js"
 * @import { Source } from "../tools/pictures.js"
 *
 * @typedef {{ title: string, about: string, credit: string, words: string, columns: string[][] }} Data
 * @typedef {{ title: string, description: string, svg?: string, table?: Rows }} Exhibit
 *
 * @typedef {object} Section
 * @property {string} lab
 * @property {string} question
 * @property {string} link
 * @property {boolean} isComplete
 * @property {Data | null} data
 * @property {[string, string][]} choices
 * @property {string} score as Markdown
 * @property {Exhibit[]} exhibits
 * @property {string} script
 * @property {string} notes the student's own
 */

const UNREPORTED = ["step", "all", "theme", "holdout", ...TABLE_KEYS];

/**
 * Describe what is on screen.
 * @param {import("../session.js").Session} session
 * @param {{ pictures: Source[], script: string, notes: string }} chosen
 * @returns {Promise<Section>}
 */
export async function sectionOf({ shown, keys }, { pictures, script, notes }) {
  if (!shown) throw new Error("There is nothing on screen yet.");
  const { id, lab, values, words, isComplete } = shown;
  const exhibits = pictures.map(exhibitOf);
  const { description, usual } = await sharedPython().ask("describe_data", viewText(shown));
  return {
    lab: id,
    question: lab.question,
    link: siteLink(keys),
    isComplete,
    choices: choicesIn(lab.settings, values, usual),
    score: words?.score ?? "",
    exhibits,
    script,
    notes,
    data: description && dataOf(values, description),
  };
}

/**
 * @param {Source} source
 * @returns {Exhibit}
 */
function exhibitOf(source) {
  const { title, figure, isTable, foot } = source;
  return isTable
    ? { title, description: foot, table: figure.table?.() }
    : { title, description: figure.description, svg: asSvg(source) };
}

/**
 * Return the settings that have a control just now, and any that were moved by hand.
 * @param {Record<string, Setting>} settings
 * @param {Values} values
 * @param {Record<string, number | string>} usual what a blank stands for, where Python decides
 * @returns {[string, string][]}
 */
function choicesIn(settings, values, usual) {
  return Object.entries(settings)
    .filter(([key, { kind }]) => kind !== "text" && !UNREPORTED.includes(key))
    .filter(([, { when }]) => when?.(values) !== false)
    .filter(([key, { place, initial }]) => place !== "none" || values[key] !== initial)
    .map(([key, setting]) => [
      setting.label,
      written(setting, values[key] ?? usual[key] ?? setting.usual?.(values)),
    ]);
}

/**
 * @param {Setting} setting
 * @param {any} value
 */
function written(setting, value) {
  if (setting.kind === "choice") return setting.options[value];
  if (setting.kind !== "number") return value ? "yes" : "no";
  return value === undefined ? (setting.blank ?? "") : (setting.format ?? String)(value);
}

/**
 * @param {Values} values
 * @param {{ words: string, columns: ColumnSummary[] }} description
 * @returns {Data}
 */
function dataOf(values, description) {
  const { title, about, credit: source } = datasetOf(values);
  const credit = values.data === "own" ? "" : source; // which says only where it is kept
  const line = (/** @type {ColumnSummary} */ { name, meaning, spread, missing }) => [
    name,
    meaning,
    missing ? `${spread}; ${whole(missing)} missing` : spread,
  ];
  const words = [description.words, ...datasetOf(values).notes, repeatsNote(values) ?? []]
    .flat()
    .join(" ");
  return { title, about, credit, words, columns: description.columns.map(line) };
}
