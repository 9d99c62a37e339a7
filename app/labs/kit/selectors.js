/** Which item of a result is on screen, looked up in the table that Python made: see selectors.py. */

/** @import { ByChoice, ByNumber } from "#generated/kit.js" */

/**
 * Return the number of the item that some settings select, or null.
 * @param {ByChoice | ByNumber} selector
 * @param {Record<string, any>} settings
 * @returns {number | null}
 */
export function selectIfAny(selector, settings) {
  const value = settings[selector.key];
  if ("cases" in selector) {
    const found = selector.cases[value] ?? null;
    return found === null || typeof found === "number" ? found : selectIfAny(found, settings);
  }
  if (value === null) return selector.blank;
  const reached = selector.starts.findLastIndex((start) => start <= value);
  return selector.items[Math.max(reached, 0)];
}

/**
 * Return the number of the item that some settings select, when there always is one.
 * @param {ByChoice | ByNumber} selector
 * @param {Record<string, any>} settings
 */
export const select = (selector, settings) =>
  /** @type {number} */ (selectIfAny(selector, settings));
