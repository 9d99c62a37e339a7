/** The orange line that a student drags along a plot. It snaps to stops that are already computed. */

import { sideways } from "./figure.js";
import { clamp, contains, nearestIndex } from "./geometry.js";

/**
 * @typedef {object} Cursor
 * @property {ArrayLike<number>} stops positions on the x axis, rising or falling
 * @property {number | null} index the present stop; with null there is no line until the student places it
 * @property {(index: number, isFinal: boolean) => void} onMove
 * @property {string} [label] written beside the top of the line; give the plot a top margin of 26
 * @property {number} [y] where to put the handle
 * @property {(index: number) => { title: string, lines?: string[] }} [tip]
 */

export const CURSOR_KEYS = "Left and right arrows move the line; with Shift, ten steps.";

/**
 * @param {Cursor} options
 * @returns {import("./plot.js").Mark}
 */
export function cursor({ stops, index, onMove, label, y: handle, tip }) {
  const last = stops.length - 1;
  const rightward = stops[0] > stops[last] ? -1 : 1;
  return {
    overflows: true,
    draw(stage) {
      const { area, x, y } = stage;
      const at = index === null ? null : x(stops[index]);
      const height = Number.isFinite(handle) ? y(handle ?? 0) : area.bottom;
      const grip = { x: at ?? area.left, y: clamp(height, area.top, area.bottom) };
      if (at !== null) drawCursor(stage, grip, label);
      const description =
        index === null ? null : (tip?.(index) ?? (label ? { title: label } : null));

      const nearest = (/** @type {number} */ pixel) =>
        Math.max(
          nearestIndex(stops, (stop) => Math.abs(x(stop) - pixel)),
          0,
        );
      const reach = { ...area, left: area.left - 14, right: area.right + 14, top: area.top - 24 };
      return {
        cursor: (point) => (contains(reach, point) ? "ew-resize" : null),
        grab(point, isTouch) {
          if (!contains(reach, point) || (isTouch && (at === null || Math.abs(point.x - at) > 44)))
            return null;
          return sideways((to, isFinal) => onMove(nearest(to.x), isFinal));
        },
        tap(point) {
          if (contains(reach, point)) onMove(nearest(point.x), true);
          return contains(reach, point);
        },
        tip: (point) =>
          tip && contains(area, point) ? { at: point, ...tip(nearest(point.x)) } : null,
        focusTip: description && { at: grip, ...description },
        key(key, isShifted) {
          const stride = isShifted ? 10 : 1;
          const steps = { ArrowLeft: -stride, ArrowRight: stride, Home: -last, End: last }[key];
          if (steps !== undefined) onMove(clamp((index ?? -1) + rightward * steps, 0, last), true);
          return steps !== undefined;
        },
      };
    },
  };
}

/**
 * @param {import("./plot.js").Stage} stage
 * @param {import("./geometry.js").Point} grip
 * @param {string} [label]
 */
function drawCursor({ pen, box, area }, grip, label) {
  pen.line(grip.x, area.top - (label ? 6 : 0), grip.x, area.bottom, { stroke: "accent", width: 2 });
  pen.marker(grip, 6, { fill: "card", stroke: "accent", width: 2 });
  if (!label) return;
  const type = { color: "accent", weight: 650, maxWidth: box.right - box.left };
  const width = pen.measure(pen.fit(label, type), type);
  pen.text(label, clamp(grip.x - 12, box.left, box.right - width), area.top - 15, type);
}
