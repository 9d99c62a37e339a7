/** A setting is declared in Python. Here it gains its control, and a way to read it from a link. */

/**
 * @import { DatasetEntry } from "#generated/kit.js"
 * @typedef {Record<string, any>} Values
 *
 * @typedef {object} Common What `declarations.py` says of any kind of setting.
 * @property {string} label
 * @property {any} initial
 * @property {string} range
 * @property {string} [about]
 * @property {boolean} [viewOnly]
 * @property {string[]} [resetBy]
 * @property {boolean} [isColumn]
 * @property {boolean} [isTransient]
 * @property {string} [made]
 * @property {boolean} [isKept]
 *
 * @typedef {{ kind: "number", min: number, max: number, step: number, blank?: string }} Numeric
 * @typedef {{ kind: "choice", options: Record<string, string> }} Choice
 * @typedef {{ kind: "dataset", options: string[], tables: "any" | "classes" | "none" }} Data
 * @typedef {{ kind: "text", pattern: string }} Text
 * @typedef {Common & (Numeric | Choice | Data | Text | { kind: "flag" })} Declaration
 */

/**
 * How a setting is shown. A number gets a slider unless it is typed.
 * @template S the values of the lab's settings
 * @typedef {object} Control
 * @property {"bar" | "more" | "none"} [place] by default under More; with none, a panel may show it
 * @property {(values: S) => boolean} [when] whether it applies just now
 * @property {(values: S) => Record<string, string>} [offers] a choice's options, if only some apply just now
 * @property {boolean} [isTyped]
 * @property {number[]} [stops] of the slider, if they are not even
 * @property {(values: S) => number} [limit] lowers the slider's top
 * @property {(values: S) => number} [usual] the number that a blank stands for, where the slider then rests
 * @property {(value: number) => string} [format]
 */

/**
 * @template S
 * @typedef {{ [Key in keyof S]?: Control<S> }} Controls In the order shown.
 */

/** @typedef {Declaration & Control<any>} Setting */

const MAX_TEXT_LENGTH = 20000;

/**
 * Return the value that a link's text stands for, or undefined.
 * @param {Declaration | undefined} setting
 * @param {string} text
 */
export function parse(setting, text) {
  switch (setting?.kind) {
    case "number": {
      if (text === "none") return setting.blank ? null : undefined;
      const value = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
      const isInRange = value >= setting.min && value <= setting.max;
      return isInRange && (setting.step < 1 || Number.isInteger(value)) ? value : undefined;
    }
    case "choice":
      return Object.hasOwn(setting.options, text) ? text : undefined;
    case "flag":
      return /^(1|true)$/.test(text) ? true : /^(0|false)$/.test(text) ? false : undefined;
    case "text": {
      const fits = text.length <= MAX_TEXT_LENGTH && new RegExp(setting.pattern).test(text);
      return fits || !text ? text : undefined;
    }
    case "dataset":
      return text === "own" || /\.\w+$/.test(text) || setting.options.includes(text)
        ? text
        : undefined;
  }
}

/**
 * Return whether a lab can use a table.
 * @param {Declaration | undefined} setting the lab's `data`
 * @param {DatasetEntry | undefined} entry
 */
export function accepts(setting, entry) {
  if (setting?.kind !== "dataset" || !entry) return false;
  if (setting.tables === "none") return setting.options.includes(entry.id);
  return setting.tables === "any" || entry.isClasses;
}

/**
 * Return a value as a link spells it.
 * @param {unknown} value
 */
export const spell = (value) => `${typeof value === "boolean" ? Number(value) : (value ?? "none")}`;
