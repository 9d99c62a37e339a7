/** The rows of a data set as a mark. */

import { cellOf, valueText } from "./axes.js";
import { boxAround, clamp } from "./geometry.js";
import { paletteOf } from "./palette.js";

/**
 * @import { Scene } from "./partition.js"
 * @import { Pen } from "./pen.js"
 * @import { Point } from "./geometry.js"
 * @import { Mark, Stage } from "./plot.js"
 *
 * @typedef {object} Points
 * @property {Scene} scene
 * @property {Int32Array | null} [counts] copies of each row: points swell with them, or go hollow
 * @property {Float64Array} [weights] of each row, where 1 is usual: they set the points' areas
 * @property {number | null} [ringed] a row to ring
 * @property {(row: number) => void} [onPick]
 * @property {(row: number) => string[]} [more] further lines for a row's tooltip
 */

const FEW = 30;
const MANY = 1500;

/** As a share of the usual area, so that a point with almost no weight can still be seen. */
const MIN_AREA = 0.15;

/**
 * @param {Points} options
 * @returns {Mark}
 */
export function points({ scene, counts, weights, ringed, onPick, more }) {
  const { x: xs, y: ys, value } = scene.points;
  const sizes = counts ?? weights;
  return {
    overflows: true,
    table: () => ({
      head: ["x", "y"],
      rows: Array.from(xs, (x, row) => [cellOf(scene.x, x), cellOf(scene.y, ys[row])]),
    }),
    draw(stage) {
      const { pen, area, x, y } = stage;
      const room = (area.right - area.left) * (area.bottom - area.top);
      const radius = clamp(0.16 * Math.sqrt(room / xs.length), 1, xs.length < FEW ? 5.5 : 3.7);
      const inputs = [scene, sizes, ...x.domain(), ...y.domain(), ...x.range(), ...y.range()];
      const drawAll = (/** @type {Pen} */ own) => drawPoints(own, stage, scene, radius, sizes);
      if (xs.length > 100) pen.layer(stage.memory, "points", inputs, drawAll);
      else drawAll(pen);
      const ring = typeof ringed === "number" && { x: x(xs[ringed]), y: y(ys[ringed]) };
      if (ring) pen.marker(ring, radius + 4.5, { stroke: "accent", width: 2.5 });
      return {
        keepClear: ring ? [boxAround(ring, 26, 26)] : [],
        tip(at) {
          const row = nearestRow(stage, scene, at, radius + 1.5);
          if (row === null) return null;
          const lines = [
            ...[scene.x, scene.y]
              .filter((axis) => axis.column >= 0)
              .map((axis, i) => `${axis.name} ${valueText(axis, (i ? ys : xs)[row])}`),
            `${scene.response.title} ${paletteOf(scene.response).text(value[row])}`,
            ...(counts ? [counts[row] ? `drawn ${counts[row]}×` : "left out"] : []),
            ...(more?.(row) ?? []),
          ];
          return { at, title: `Row ${row + 1}`, lines };
        },
        tap(at) {
          const row = onPick ? nearestRow(stage, scene, at, radius + 5) : null;
          if (row !== null) onPick?.(row);
          return row !== null;
        },
      };
    },
  };
}

/**
 * Return the row drawn nearest a place, if within reach.
 * @param {Stage} stage
 * @param {Scene} scene
 * @param {Point} at
 * @param {number} reach
 */
export function nearestRow({ x, y }, { points }, at, reach) {
  const [left, right] = [x.invert(at.x - reach), x.invert(at.x + reach)];
  let [best, least] = [/** @type {number | null} */ (null), reach];
  for (let row = 0; row < points.x.length; row++) {
    if (!(points.x[row] >= left && points.x[row] <= right)) continue;
    const apart = Math.hypot(x(points.x[row]) - at.x, y(points.y[row]) - at.y);
    if (apart <= least) [best, least] = [row, apart];
  }
  return best;
}

/**
 * @param {Pen} pen
 * @param {Stage} stage
 * @param {Scene} scene
 * @param {number} radius
 * @param {ArrayLike<number>} [sizes]
 */
function drawPoints(pen, { x, y }, { points, response }, radius, sizes) {
  const palette = paletteOf(response);
  const isCrowded = points.x.length > MANY;
  const drawn = new Set(); // in a crowd, many rows fall on the same pixel
  for (let row = 0; row < points.x.length; row++) {
    const [across, up] = [x(points.x[row]), y(points.y[row])];
    if (Number.isNaN(across + up)) continue;
    const [area, value] = [sizes?.[row] ?? 1, points.value[row]];
    const kind = palette.kind(value);
    if (isCrowded) {
      const pixel = (Math.round(across) * 4096 + Math.round(up)) * 8 + (kind % 8);
      if (drawn.has(pixel)) continue;
      drawn.add(pixel);
    }
    const size = radius * (area ? Math.sqrt(Math.max(area, MIN_AREA)) : 0.85);
    const outline = isCrowded ? undefined : points.x.length < FEW ? "muted" : "#1f243073";
    const style = area
      ? { fill: palette.point(value), stroke: outline, width: 0.8 }
      : { stroke: "on-data", alpha: 0.6 };
    pen.marker({ x: across, y: up }, size, style, kind);
  }
}
