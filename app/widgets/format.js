/** How numbers are written, on canvas and in sentences. */

import { format } from "d3-format";

export const whole = format(",d");

/** Return a number to some significant digits, or a dash if there is none. @param {number} value */
export function number(value, digits = 3) {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "–" : value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  if (size < 1e-13) return "0";
  if (size >= 1e7 || size < 1e-4) return format(`.${digits - 1}~e`)(value);
  return size >= 10 ** digits ? whole(value) : format(`,.${digits}r`)(value);
}

/**
 * Return a number to some decimals.
 * @param {number} value
 * @param {number} decimals
 */
export const fixed = (value, decimals) =>
  Number.isFinite(value) ? format(`,.${decimals}f`)(value) : number(value);

/** @param {number} share */
export const percent = (share, decimals = 0) =>
  Number.isFinite(share) ? format(`.${decimals}%`)(share) : "–";

/** @param {string} noun */
export const plural = (noun) => (noun.endsWith("leaf") ? `${noun.slice(0, -1)}ves` : `${noun}s`);

/**
 * Return "1 leaf" or "6 leaves".
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${whole(n)} ${n === 1 ? noun : plural(noun)}`;

/**
 * Return a date, and if asked its time to the minute. A count too large for any date stays a number.
 * @param {number} days since 1970
 */
export function date(days, withTime = false) {
  const moment = new Date(Math.round(days * 864e5));
  if (Number.isNaN(moment.getTime())) return number(days);
  const [day, time] = moment.toISOString().split("T");
  return withTime ? `${day} ${time.slice(0, 5)}` : day;
}

/** Return a date such as "Mar 9". @param {number} days since 1970 */
export const monthAndDay = (days) =>
  new Date(days * 864e5).toLocaleDateString("en", {
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });
