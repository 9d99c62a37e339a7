/** The orange line that a student drags along a plot. It snaps to stops that are already computed. */

import { clamp, contains } from "./pen.js";

/**
 * @typedef {object} Cursor
 * @property {ArrayLike<number>} stops positions on the x axis, rising or falling
 * @property {number} index the present stop
 * @property {(index: number, isFinal: boolean) => void} onMove
 * @property {string} [label] written beside the top of the line; give the plot a top margin of 26
 * @property {number} [y] where to put the handle
 * @property {(index: number) => { title: string, lines?: string[] }} [tip]
 */

export const CURSOR_KEYS = "Left and right arrows move the line; with Shift, ten steps.";

/** @param {Cursor} options @returns {import("./plot.js").Mark} */
export function cursor({ stops, index, onMove, label, y: handle, tip }) {
  const last = stops.length - 1;
  const rightward = stops[0] > stops[last] ? -1 : 1;
  return {
    overflows: true,
    draw({ pen, box, area, x, y }) {
      const at = x(stops[index]);
      const height = Number.isFinite(handle) ? y(handle ?? 0) : area.bottom;
      const grip = { x: at, y: clamp(height, area.top, area.bottom) };
      pen.line(at, area.top - (label ? 6 : 0), at, area.bottom, { stroke: "accent", width: 2 });
      pen.marker(grip, 6, { fill: "card", stroke: "accent", width: 2 });
      if (label) {
        const type = { color: "accent", weight: 650, maxWidth: box.right - box.left };
        const width = pen.measure(pen.fit(label, type), type);
        pen.text(label, clamp(at - 12, box.left, box.right - width), area.top - 15, type);
      }

      const nearest = (/** @type {number} */ pixel) => {
        let best = 0;
        for (let i = 1; i <= last; i++) {
          if (Math.abs(x(stops[i]) - pixel) < Math.abs(x(stops[best]) - pixel)) best = i;
        }
        return best;
      };
      const reach = { ...area, left: area.left - 14, right: area.right + 14, top: area.top - 24 };
      return {
        cursor: (point) => (contains(reach, point) ? "ew-resize" : null),
        grab(point, isTouch) {
          if (!contains(reach, point) || (isTouch && Math.abs(point.x - at) > 44)) return null;
          return (to, isFinal) => onMove(nearest(to.x), isFinal);
        },
        tap(point) {
          if (contains(reach, point)) onMove(nearest(point.x), true);
          return contains(reach, point);
        },
        tip: (point) =>
          tip && contains(area, point) ? { at: point, ...tip(nearest(point.x)) } : null,
        focusTip: tip ? { at: grip, ...tip(index) } : label ? { at: grip, title: label } : null,
        key(key, isShifted) {
          const stride = isShifted ? 10 : 1;
          const steps = { ArrowLeft: -stride, ArrowRight: stride, Home: -last, End: last }[key];
          if (steps !== undefined) onMove(clamp(index + rightward * steps, 0, last), true);
          return steps !== undefined;
        },
      };
    },
  };
}
