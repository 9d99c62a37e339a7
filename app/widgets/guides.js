/** Marks that point things out on a plot: straight lines, shaded spans and words. */

import { clamp } from "./geometry.js";

/** @import { Mark } from "./plot.js" */

const DASHED = { dash: [5, 4], width: 1.5 };

/**
 * A horizontal line, named in the right margin.
 * @param {{ y: number, color: string, label?: string } & import("./pen.js").Style} options
 * @returns {Mark}
 */
export function horizontalLine({ y: value, color, label, ...style }) {
  return {
    label: label ? { text: label, y: value, color } : undefined,
    table: () => ({ head: ["x", "y"], rows: [["", value]] }),
    draw: ({ pen, area, y }) =>
      pen.line(area.left, y(value), area.right, y(value), { ...DASHED, stroke: color, ...style }),
  };
}

/**
 * A vertical line.
 * @param {{ x: number, color: string } & import("./pen.js").Style} options
 * @returns {Mark}
 */
export function verticalLine({ x: value, color, ...style }) {
  return {
    draw: ({ pen, area, x }) =>
      pen.line(x(value), area.top, x(value), area.bottom, { ...DASHED, stroke: color, ...style }),
  };
}

/**
 * A stretch of the x axis, shaded from top to bottom; at least a line wide.
 * @param {{ from: number, to: number, color: string, alpha?: number }} options
 * @returns {Mark}
 */
export function span({ from, to, color, alpha = 0.14 }) {
  return {
    draw({ pen, area, x }) {
      const [left, right] = [x(from), x(to)];
      const more = Math.max(0, 1.5 - (right - left)) / 2;
      pen.rect({ ...area, left: left - more, right: right + more }, { fill: color, alpha });
    },
  };
}

/**
 * Words at a point, moved by `dy` pixels and kept within the axes.
 * @param {{ x: number, y: number, text: string, color?: string, dy?: number }} options
 * @returns {Mark}
 */
export function caption({ x: across, y: up, text, color = "ink", dy = 0 }) {
  return {
    overflows: true,
    draw({ pen, area, x, y }) {
      const type = { color, weight: 600, halo: true, maxWidth: area.right - area.left - 2 };
      const width = pen.measure(pen.fit(text, type), type);
      const left = clamp(x(across) - width / 2, area.left + 2, area.right - width);
      pen.text(text, left, clamp(y(up) + dy, area.top + 8, area.bottom - 8), type);
    },
  };
}
