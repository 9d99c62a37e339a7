/** The plain marks of a plot. Positions are in the units of its axes. */

import { boxAround } from "./geometry.js";

/**
 * @import { Style } from "./pen.js"
 * @import { Mark } from "./plot.js"
 * @typedef {ArrayLike<number>} Numbers
 */

/**
 * Return the table of a series.
 * @param {Numbers} x
 * @param {Numbers} y
 */
export const pairs = (x, y) => () => ({
  head: ["x", "y"],
  rows: Array.from(y, (value, i) => [x[i], value]),
});

/** Keep a diverging curve within what a canvas can draw. @param {number} pixel */
const drawable = (pixel) => Math.max(-1e5, Math.min(1e5, pixel));

/**
 * A line through points, broken where y is NaN, and named at its right end.
 * @param {{ x: Numbers, y: Numbers, color: string, label?: string } & Style} options
 * @returns {Mark}
 */
export function curve({ x: xs, y: ys, color, label, ...style }) {
  const end = xs[0] > xs[ys.length - 1] ? 0 : ys.length - 1;
  return {
    label: label ? { text: label, y: ys[end], color } : undefined,
    table: pairs(xs, ys),
    overflows: ys.length === 1,
    draw({ pen, x, y }) {
      if (ys.length === 1) return pen.marker({ x: x(xs[0]), y: y(ys[0]) }, 3, { fill: color });
      const trace = (/** @type {CanvasPath} */ path) => {
        for (let i = 0; i < ys.length; i++) {
          if (Number.isNaN(ys[i])) continue;
          path[i && !Number.isNaN(ys[i - 1]) ? "lineTo" : "moveTo"](x(xs[i]), drawable(y(ys[i])));
        }
      };
      pen.shape(trace, { stroke: color, width: 2, ...style });
    },
  };
}

/**
 * The area between two curves, broken where `low` is NaN.
 * @param {{ x: Numbers, low: Numbers, high: Numbers, color: string }} options
 * @returns {Mark}
 */
export function band({ x: xs, low, high, color }) {
  return {
    draw({ pen, x, y }) {
      const trace = (/** @type {CanvasPath} */ path) => {
        for (let start = 0, end = 0; start < low.length; start = ++end) {
          while (end < low.length && !Number.isNaN(low[end])) end++;
          if (end > start) path.moveTo(x(xs[start]), drawable(y(low[start])));
          for (let i = start; i < end; i++) path.lineTo(x(xs[i]), drawable(y(low[i])));
          for (let i = end - 1; i >= start; i--) path.lineTo(x(xs[i]), drawable(y(high[i])));
        }
      };
      pen.shape(trace, { fill: color, alpha: 0.14 });
    },
  };
}

/**
 * Markers of one style.
 * @param {{ x: Numbers, y: Numbers, radius?: number, kind?: number } & Style} options
 * @returns {Mark}
 */
export function dots({ x: xs, y: ys, radius = 3.5, kind, ...style }) {
  return {
    table: pairs(xs, ys),
    overflows: true,
    draw({ pen, x, y, area }) {
      for (let i = 0; i < ys.length; i++) {
        const at = { x: x(xs[i]), y: y(ys[i]) };
        if (at.y >= area.top - 1 && at.y <= area.bottom + 1) pen.marker(at, radius, style, kind);
      }
      const isLone = ys.length === 1; // and so is there to be looked at
      return { keepClear: isLone ? [boxAround({ x: x(xs[0]), y: y(ys[0]) }, 22, 22)] : [] };
    },
  };
}
