/** One colour scale for the response, across points, regions and leaves. */

import { rgb } from "d3-color";
import { interpolatePurples, interpolateYlGnBu } from "d3-scale-chromatic";
import { date, fixed, monthAndDay, number, percent } from "./format.js";
import { clamp } from "./geometry.js";

/**
 * @typedef {object} Response
 * @property {string} title
 * @property {string[] | null} classes
 * @property {[number, number]} domain
 * @property {boolean} [isDate] whether its numbers are days since 1970
 * @property {boolean} [hasTimes] whether any of those dates has a time of day
 */

/** Dates that span more days than this are written without their times. */
const MAX_DAYS_WITH_TIMES = 30;

/** Okabe and Ito's colours, with the one nearest the accent last. */
const CLASS_COLORS = "#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #f0e442 #555555 #d55e00".split(" ");

const SHADES = 128;

/**
 * @param {string} color
 * @param {number} strength
 */
function tint(color, strength) {
  const { r, g, b } = rgb(color);
  const [red, green, blue] = [r, g, b].map((part) => Math.round(255 + strength * (part - 255)));
  return rgb(red, green, blue).formatHex();
}

const RAMP = Array.from({ length: SHADES }, (_, i) =>
  rgb(interpolateYlGnBu(0.08 + (0.84 * i) / (SHADES - 1))).formatHex(),
);
const PALE_RAMP = RAMP.map((color) => tint(color, 0.55));

const CLASS_TINTS = CLASS_COLORS.map((color) =>
  RAMP.map((_, i) => tint(color, 0.12 + (0.3 * i) / (SHADES - 1))),
);

/** Return the place on a ramp of a share from 0 to 1. @param {number} share */
const rampIndex = (share) => Math.round((SHADES - 1) * clamp(share || 0, 0, 1));

const SPREAD_RAMP = RAMP.map((_, i) =>
  rgb(interpolatePurples((0.8 * i) / (SHADES - 1))).formatHex(),
);

/**
 * Return the colour of an amount that is not a response, such as a spread.
 * @param {number} share from 0 to 1
 */
export const spreadColor = (share) => SPREAD_RAMP[rampIndex(share)];

/** @param {Response} response */
export function paletteOf({ classes, domain: [low, high], isDate, hasTimes }) {
  /** @param {number} value */
  const shade = (value) => rampIndex(high > low ? (value - low) / (high - low) : 0.5);
  /** @param {number} value */
  const kind = (value) => (classes ? Math.min(value, classes.length - 1) : 0);
  /** @param {number} value */
  const point = (value) =>
    classes ? CLASS_COLORS[kind(value) % CLASS_COLORS.length] : RAMP[shade(value)];
  const decimals = clamp(2 - Math.floor(Math.log10(high - low || 1)), 0, 20);
  const even = 1 / Math.max(classes?.length ?? 2, 2);
  /** @param {number} value */
  const dateText = (value) =>
    hasTimes ? date(value, high - low <= MAX_DAYS_WITH_TIMES) : date(Math.round(value));
  return {
    point,
    /** The marker for a row's response. */
    kind,
    /** The paler colour of a region or leaf; a class is paler still where it is less sure. */
    area: (/** @type {number} */ value, share = 1) =>
      classes
        ? CLASS_TINTS[kind(value) % CLASS_COLORS.length][rampIndex((share - even) / (1 - even))]
        : PALE_RAMP[shade(value)],
    /** The two ends of the scale, for its key. @returns {[string, string]} */
    ends: () => (isDate ? [dateText(low), dateText(high)] : [number(low, 2), number(high, 2)]),
    /** Shorter ways to write a date, longest first, for a tight place. @param {number} value */
    abbreviations(value) {
      if (!isDate) return [];
      const full = dateText(value);
      if (hasTimes && high - low < 1) return [full.slice(-5)];
      if (high - low < 365) return [monthAndDay(hasTimes ? value : Math.round(value))];
      return [full.slice(0, 7), full.slice(0, 4)];
    },
    /**
     * A response or a prediction in words.
     * @param {number} value
     * @param {number} [share]
     */
    text(value, share) {
      if (isDate) return dateText(value);
      if (!classes) return decimals > 6 || high > 1e7 ? number(value) : fixed(value, decimals);
      return `${classes[kind(value)]}${share === undefined ? "" : ` (${percent(share)})`}`;
    },
  };
}
