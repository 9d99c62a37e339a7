/** Several figures on one canvas: in a row if there is room, and otherwise in more rows. */

import { combine } from "./figure.js";
import { contains } from "./geometry.js";

/**
 * @import { Figure, Handlers } from "./figure.js"
 * @import { Box, Point } from "./geometry.js"
 * @typedef {{ title: string, color?: string, note?: string, figure: Figure }} Part
 */

const [GAP, HEADING] = [10, 18];
const TITLE = { size: 12.5, weight: 600 };

/**
 * @param {Omit<Figure, "draw"> & { parts: Part[], narrowest: number }} options
 *   `narrowest` is the least width of a part
 * @returns {Figure}
 */
export function multiples({ parts, narrowest, ...figure }) {
  return {
    ...figure,
    draw(frame) {
      const { pen, box, memory } = frame;
      const [width, height] = [box.right - box.left + GAP, box.bottom - box.top];
      const rows = Math.ceil(parts.length / Math.max(1, Math.floor(width / (narrowest + GAP))));
      const columns = Math.ceil(parts.length / rows);
      const hasRoomForNotes = parts.every(
        ({ title, note = "" }) =>
          pen.measure(title, TITLE) + pen.measure(note) + 12 < width / columns - GAP,
      );
      const drawn = parts.map(({ title, color, note = "", figure: part }, i) => {
        const left = box.left + (width / columns) * (i % columns);
        const top = box.top + (height / rows) * Math.floor(i / columns);
        const right = left + width / columns - GAP;
        pen.text(title, left, top + 9, { ...TITLE, color, maxWidth: right - left });
        if (hasRoomForNotes) pen.text(note, right - 6, top + 9, { color: "muted", align: "right" });
        const own = { left, right, top: top + HEADING, bottom: top + height / rows };
        memory[`part ${i}`] ??= {};
        return within(own, part.draw({ ...frame, box: own, memory: memory[`part ${i}`] }) ?? {});
      });
      memory.scales = memory["part 0"].scales;
      return combine(drawn.reverse());
    },
  };
}

/**
 * Return handlers that heed the pointer only inside a box.
 * @param {Box} box
 * @param {Handlers} handlers
 * @returns {Handlers}
 */
function within(box, handlers) {
  const { hover, tip, grab, cursor, tap, doubleTap } = handlers;
  const has = (/** @type {Point} */ at) => contains(box, at);
  return {
    ...handlers,
    hover: (at) => hover?.(at && has(at) ? at : null),
    tip: (at) => (has(at) ? tip?.(at) : null),
    grab: (at, isTouch) => (has(at) ? grab?.(at, isTouch) : null),
    cursor: (at) => (has(at) ? cursor?.(at) : null),
    tap: (at) => has(at) && tap?.(at),
    doubleTap: (at) => has(at) && doubleTap?.(at),
  };
}
