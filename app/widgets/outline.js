/** A canvas path as SVG path data. */

import { pathRound } from "d3-path";

/** Return the path data that a tracing function draws. @param {(path: CanvasPath) => void} trace */
export function outlineOf(trace) {
  const path = pathRound(2);
  // d3's path is a canvas path but for two things: it has no rounded rectangle, and it must begin
  // with a move.
  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @param {number} radius
   */
  const roundRect = (x, y, width, height, radius) => {
    const [right, bottom] = [x + width, y + height];
    const bend = Math.max(Math.min(radius, width / 2, height / 2), 0);
    path.moveTo(x + bend, y);
    path.arcTo(right, y, right, bottom, bend);
    path.arcTo(right, bottom, x, bottom, bend);
    path.arcTo(x, bottom, x, y, bend);
    path.arcTo(x, y, right, y, bend);
    path.closePath();
  };
  trace(/** @type {any} */ (Object.assign(path, { roundRect })));
  return `${path}`.replace(/^L/, "M");
}
