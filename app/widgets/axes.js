/** Scales, ticks and titles for a pair of axes. */

import { scaleLinear, scaleLog } from "d3-scale";
import { wrap } from "./figure.js";
import { date, number } from "./format.js";
import { clamp } from "./geometry.js";

/**
 * @import { Pen } from "./pen.js"
 * @import { Box } from "./geometry.js"
 * @typedef {import("d3-scale").ScaleContinuousNumeric<number, number>} Scale
 * @typedef {{ x: Scale, y: Scale, area: Box }} Scales
 *
 * @typedef {object} Axis
 * @property {string} title
 * @property {[number, number]} domain
 * @property {boolean} [log]
 * @property {boolean} [whole] ticks at whole numbers only
 * @property {string[]} [levels] names for 0, 1, 2, …
 * @property {boolean} [isDate]
 * @property {(value: number) => string} [format]
 */

/** The left margin that dates need, for plots that fix theirs so as to line up. */
export const DATE_MARGIN = 102;

const TICK = { color: "muted" };
const TITLE = { size: 12.5, align: /** @type {const} */ ("center") };
const [TICK_HEIGHT, TITLE_LINE] = [11, 14];

/** A plot less tall than this keeps its ticks and title closer to the axis. */
const SHORT = 220;

/**
 * @param {Axis} axis
 * @param {number} from
 * @param {number} to
 * @returns {Scale}
 */
export function scaleOf({ domain: [low, high], log }, from, to) {
  const domain = high > low ? [low, high] : log ? [low, 2 * low] : [low, low + 1];
  return (log ? scaleLog() : scaleLinear()).domain(domain).range([from, to]);
}

/**
 * Return a place on an axis as a table holds it: a level or a date in words, and a number as it is.
 * @template T
 * @param {Pick<Axis, "levels" | "isDate">} axis
 * @param {T} value
 */
export function cellOf({ levels, isDate }, value) {
  if (typeof value !== "number" || Number.isNaN(value)) return value;
  if (levels?.length) return levels[Math.round(value)] ?? value;
  return isDate ? date(value, !Number.isInteger(value)) : value;
}

/**
 * Return a place on an axis as a tooltip writes it.
 * @param {Pick<Axis, "levels" | "isDate">} axis
 * @param {number} value
 */
export function valueText(axis, value) {
  const cell = cellOf(axis, value);
  return typeof cell === "string" || Number.isInteger(cell) ? `${cell}` : number(cell, 4);
}

/**
 * Return the step in which a place on a date axis is picked by hand: a day, an hour or a minute.
 * @param {Axis} axis
 */
export const dateStep = (axis) => 1 / unitsPerDay(axis);

/** @param {Axis} axis */
const unitsPerDay = ({ domain: [low, high] }) =>
  [1, 24].find((units) => (high - low) * units >= 2) ?? 24 * 60;

/**
 * Return about n ticks with their labels.
 * @param {Axis} axis
 * @param {number} n
 * @returns {[number, string][]}
 */
export function ticksOf(axis, n) {
  if (axis.levels?.length) {
    const every = Math.ceil(axis.levels.length / (3 * n));
    return axis.levels.flatMap((level, i) => (i % every ? [] : [[i, level]]));
  }
  if (axis.isDate) return dateTicks(axis, n);
  const scale = scaleOf(axis, 0, 1);
  const [low, high] = scale.domain();
  const wanted = [Math.max(n, 2), 3, 4].find((each) => scale.ticks(each).length > 1) ?? 5;
  let values = scale.ticks(wanted);
  if (axis.log) {
    const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
    const decades = Math.log10(high / low);
    const leads = decades * 3 <= n + 3 ? [1, 2, 5] : [1];
    values = Array.from({ length: last - first + 1 }, (_, i) => first + i)
      .filter((power) => power % Math.ceil(decades / (n + 2)) === 0)
      .flatMap((power) => leads.map((lead) => Number(`${lead}e${power}`)))
      .filter((value) => value >= low && value <= high);
  }
  if (axis.whole) values = values.filter(Number.isInteger);
  const isExtreme = Math.max(-low, high) >= 1e7 || Math.max(-low, high) < 1e-3;
  const plain = scale.tickFormat(wanted, isExtreme ? "~e" : ",~f");
  const logarithmic = (/** @type {number} */ value) => number(value, 1);
  const write = axis.format ?? (axis.log ? logarithmic : plain);
  return values.map((value) => [value, write(value)]);
}

/**
 * Return about n ticks at whole days; or, within a few days, at whole hours or minutes.
 * @param {Axis} axis
 * @param {number} n
 * @returns {[number, string][]}
 */
function dateTicks(axis, n) {
  const [low, high] = axis.domain;
  const perDay = unitsPerDay(axis);
  const origin = Math.floor(low); // hours and minutes are counted from midnight
  const [from, to] = [(low - origin) * perDay, (high - origin) * perDay];
  return ticksOf({ title: "", domain: [from, to], whole: true }, n).map(([units]) => {
    const days = origin + units / perDay;
    return [days, units % perDay ? date(days, true).slice(-5) : date(days)];
  });
}

/**
 * Draw both axes within a box, and return the scales of the area that is left.
 * @param {Pen} pen
 * @param {Box} box
 * @param {Axis} across
 * @param {Axis | null} vertical null for a figure that labels its own rows
 * @param {{ left?: number, right: number, top: number, grid: boolean }} margins
 * @returns {Scales}
 */
export function drawAxes(pen, box, across, vertical, margins) {
  const up = vertical ?? { title: "", domain: [0, 1] };
  const below = box.bottom - box.top < SHORT ? { tick: 11, title: 24 } : { tick: 13, title: 31 };
  const top = box.top + margins.top;
  const bottom = box.bottom - (across.title ? below.title : below.tick) - 8;
  const y = scaleOf(up, bottom, top);
  const yTicks = vertical ? ticksOf(up, clamp(Math.floor((bottom - top) / 34), 2, 6)) : [];
  const widest = Math.max(8, ...yTicks.map(([, text]) => pen.measure(text)));
  const tall = box.bottom - box.top - 4;
  const ticksWidth = Math.min(widest, 84) + 14;
  const mostLines =
    margins.left === undefined || margins.left >= ticksWidth + 2 * TITLE_LINE - 5 ? 2 : 1;
  const lines = titleLines(pen, up.title, tall, mostLines);
  const left = box.left + (margins.left ?? ticksWidth + TITLE_LINE * lines.length);
  const area = { left, top, bottom, right: box.right - margins.right };
  let lastTick = Infinity;
  for (const [value, text] of yTicks) {
    if (Math.abs(y(value) - lastTick) < TICK_HEIGHT) continue;
    lastTick = y(value);
    if (margins.grid) pen.line(left, y(value), area.right, y(value), { stroke: "grid" });
    const maxWidth = left - box.left - 9 - TITLE_LINE * lines.length;
    pen.text(text, left - 7, y(value), { ...TICK, align: "right", maxWidth });
  }
  const half = Math.min(Math.max(...lines.map((line) => pen.measure(line, TITLE))), tall) / 2;
  const middle = clamp((top + bottom) / 2, box.top + half + 2, box.bottom - half - 2);
  lines.forEach((line, i) => {
    const type = { ...TITLE, upright: true, maxWidth: tall };
    pen.text(line, box.left + 8 + TITLE_LINE * i, middle, type);
  });

  const x = scaleOf(across, left, area.right);
  const xTicks = ticksOf(across, Math.floor((area.right - left) / (across.isDate ? 110 : 70)));
  const maxWidth = across.levels?.length ? (area.right - left) / xTicks.length - 8 : undefined;
  let taken = -Infinity;
  for (const [value, text] of xTicks) {
    const half = pen.measure(pen.fit(text, { maxWidth })) / 2;
    const centre = Math.min(x(value), box.right - half);
    if (centre - half < taken + 5) continue;
    pen.line(x(value), bottom, x(value), bottom + 4, { stroke: "outline" });
    pen.text(text, centre, bottom + below.tick, { ...TICK, align: "center", maxWidth });
    taken = centre + half;
  }
  const wide = box.right - box.left - 4;
  const [title] = titleLines(pen, across.title, wide, 1);
  const centre = Math.min(
    (left + area.right) / 2,
    box.right - 2 - Math.min(pen.measure(title, TITLE), wide) / 2,
  );
  pen.text(title, centre, bottom + below.title, { ...TITLE, maxWidth: wide });
  return { x, y, area };
}

/**
 * Return an axis's title on a few lines: whole if it fits, or else without its unit or other aside.
 * @param {Pen} pen
 * @param {string} title
 * @param {number} maxWidth
 * @param {number} mostLines
 */
function titleLines(pen, title, maxWidth, mostLines) {
  const linesOf = (/** @type {string} */ text) =>
    wrap(pen, text, { ...TITLE, maxWidth }).map(([line]) => line);
  const whole = linesOf(title);
  if (whole.length <= mostLines) return whole;
  const short = linesOf(title.replace(/(, | \()[^”]*$/, ""));
  return [...short.slice(0, mostLines - 1), short.slice(mostLines - 1).join(" ")].filter(Boolean);
}

/**
 * Return a range that holds all the finite numbers of some series, with a little room.
 * @param {(ArrayLike<number> | null | undefined)[]} series
 * @returns {[number, number]}
 */
export function extent(series, { fromZero = false } = {}) {
  let [low, high] = fromZero ? [0, 0] : [Infinity, -Infinity];
  for (const values of series) {
    for (let i = 0; values && i < values.length; i++) {
      if (Number.isFinite(values[i]))
        [low, high] = [Math.min(low, values[i]), Math.max(high, values[i])];
    }
  }
  if (low > high) return [0, 1];
  const room = 0.05 * (high - low) || 0.1 * Math.abs(high) || 1;
  return [fromZero && low === 0 ? 0 : low - room, high + room];
}
