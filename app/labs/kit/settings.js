/** The kinds of setting. One declaration gives the control, the link's key and the docs' row. */

/**
 * @typedef {Record<string, any>} Values
 *
 * @typedef {object} Common
 * @property {string} label
 * @property {"bar" | "more" | "none"} [place] of its control; by default folded away under More
 * @property {boolean} [viewOnly] Python is not asked again when it changes
 * @property {(values: Values) => boolean} [when] whether its control applies just now
 * @property {string[]} [resetBy] keys whose change puts it back to its default
 * @property {boolean} [isColumn] its value names a predictor, so a link must not carry it for an own table
 * @property {boolean} [isTransient] a link may set it, but it is never written to one, nor set by going Back
 * @property {string} [about] for the docs and the control's tooltip
 *
 * @typedef {{ kind: "number", min: number, max: number, step: number, stops?: number[], isTyped?: boolean,
 *   blank?: string, usual?: (values: Values) => number, format?: (value: number) => string, limit?: (values: Values) => number }} Numeric
 * @typedef {{ kind: "choice", options: Record<string, string> }} Choice
 * @typedef {{ kind: "dataset", accepts: (entry: import("./data.js").DatasetEntry) => boolean }} Data
 * @typedef {{ kind: "flag" | "text" }} Plain
 */

/**
 * @template T
 * @typedef {Common & (Numeric | Choice | Data | Plain) & {
 *   initial: T, range: string, parse: (text: string) => T | undefined }} Setting
 */

/** @param {number} min @param {number} max @param {number} step */
function numberParser(min, max, step) {
  return (/** @type {string} */ text) => {
    const value = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
    const fits = value >= min && value <= max && (step < 1 || Number.isInteger(value));
    return fits ? value : undefined;
  };
}

/**
 * @typedef {Common & Omit<Numeric, "kind" | "step"> & { step?: number }} NumberOptions
 * A slider, over `stops` if given; or with `isTyped` a box. `limit` lowers the slider's top.
 * `usual` is the number that a blank stands for, at which the slider then rests.
 */

/** A number; whole unless its step is below 1. @param {NumberOptions & { initial: number }} options @returns {Setting<number>} */
export function number({ step = 1, ...options }) {
  const { min, max } = options;
  const range = `${step < 1 ? "a number" : "a whole number"} from ${min} to ${max}`;
  return { kind: "number", ...options, step, range, parse: numberParser(min, max, step) };
}

/**
 * A number that may be left out, which the control calls `blank`.
 * @param {NumberOptions & { blank: string, initial?: number }} options @returns {Setting<number | null>}
 */
export function optionalNumber(options) {
  const setting = number({ ...options, initial: 0 });
  return {
    ...setting,
    initial: options.initial ?? null,
    range: `${setting.range}, or none`,
    parse: (text) => (text === "none" ? null : setting.parse(text)),
  };
}

/**
 * @template {string} T
 * @param {Common & { options: Record<T, string>, initial: NoInfer<T> }} options @returns {Setting<T>}
 */
export function choice(options) {
  const keys = /** @type {T[]} */ (Object.keys(options.options));
  const parse = (/** @type {string} */ text) => keys.find((key) => key === text);
  return { kind: "choice", ...options, range: `one of ${keys.join(", ")}`, parse };
}

/** @param {Common & { initial?: boolean }} options @returns {Setting<boolean>} */
export function flag(options) {
  const parse = (/** @type {string} */ text) =>
    /^(1|true)$/.test(text) ? true : /^(0|false)$/.test(text) ? false : undefined;
  return { kind: "flag", initial: false, ...options, range: "1 or 0", parse };
}

/**
 * Text with no control of its own, such as a list of edits.
 * @param {Common & { pattern: RegExp, range: string, initial?: string }} options @returns {Setting<string>}
 */
export function text({ pattern, ...options }) {
  const parse = (/** @type {string} */ given) =>
    given === "" || (given.length <= 20000 && pattern.test(given)) ? given : undefined;
  return { kind: "text", initial: "", place: "none", ...options, parse };
}

/** Return a value as a link spells it. @param {unknown} value */
export const spell = (value) => `${typeof value === "boolean" ? Number(value) : (value ?? "none")}`;
