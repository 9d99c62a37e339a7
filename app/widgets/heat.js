/** A surface over a plane, from values on a grid such as `Plane.grid` gives. */

import { rgb } from "d3-color";
import { contains } from "./geometry.js";
import { paletteOf } from "./palette.js";

/**
 * @import { Mark } from "./plot.js"
 * @typedef {{ value: ArrayLike<number>, share?: ArrayLike<number> | null }} Shades From `shades`.
 */

/** @type {Map<string, number[]>} */
const channels = new Map();

/**
 * Fill the plot with size × size cells, counted from the bottom left, or with `size` columns.
 * @param {number} cells
 * @param {boolean} isSquare
 * @param {(cell: number) => string} colorOf
 * @returns {Mark}
 */
export function heat(cells, isSquare, colorOf) {
  const size = isSquare ? Math.round(Math.sqrt(cells)) : cells;
  const lines = isSquare ? size : 1;
  return {
    draw({ pen, area }) {
      const pixels = new ImageData(size, lines);
      for (let cell = 0; cell < cells; cell++) {
        const color = colorOf(cell);
        let parts = channels.get(color);
        if (!parts) {
          const { r, g, b } = rgb(color);
          parts = [r, g, b, 255];
          channels.set(color, parts);
        }
        const line = lines - 1 - Math.floor(cell / size);
        const at = 4 * (line * size + (cell % size));
        for (let part = 0; part < 4; part++) pixels.data[at + part] = parts[part];
      }
      pen.image(pixels, area);
    },
  };
}

/**
 * Return the cell of a `heat` mark that a place falls in, or null if it is off the plot.
 * @param {number} cells
 * @param {boolean} isSquare
 * @param {import("./geometry.js").Box} area
 * @param {import("./geometry.js").Point} at
 */
export function cellAt(cells, isSquare, area, at) {
  if (!contains(area, at)) return null;
  const size = isSquare ? Math.round(Math.sqrt(cells)) : cells;
  const place = (/** @type {number} */ share) => Math.min(Math.floor(size * share), size - 1);
  const line = isSquare ? place((area.bottom - at.y) / (area.bottom - area.top)) : 0;
  return line * size + place((at.x - area.left) / (area.right - area.left));
}

/**
 * A model's predictions on a scene's grid: a coloured surface, or with one predictor a curve.
 * @param {import("./partition.js").Scene} scene
 * @param {Shades} shades
 * @param {import("./pen.js").Style} [style] of the curve
 * @returns {Mark}
 */
export function surface(scene, { value, share }, style) {
  const { area } = paletteOf(scene.response);
  const isSquare = scene.y.column >= 0;
  if (isSquare || scene.response.classes) {
    return heat(value.length, isSquare, (cell) => area(value[cell], share?.[cell]));
  }
  return {
    draw({ pen, y, area: { left, right } }) {
      const trace = (/** @type {CanvasPath} */ path) => {
        for (let i = 0; i < value.length; i++) {
          path.lineTo(left + ((right - left) * (i + 0.5)) / value.length, y(value[i]));
        }
      };
      pen.shape(trace, { stroke: "ink", width: 2.5, ...style });
    },
  };
}
