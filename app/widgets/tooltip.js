/** A figure's tooltip, placed clear of what it describes and of what the student is looking for. */

import { wrap } from "./figure.js";
import { boxAround, clamp, overlaps } from "./geometry.js";

/**
 * @import { Tip } from "./figure.js"
 * @import { Pen } from "./pen.js"
 * @import { Box } from "./geometry.js"
 */

const [LINE, PADDING] = [17, 10];

/**
 * Draw a tooltip within a box. Where room is short it narrows, and then says less.
 * @param {Pen} pen
 * @param {Box} box
 * @param {Tip} tip
 * @param {Box[]} keepClear
 */
export function drawTip(pen, box, { at, title, lines = [], inset }, keepClear = []) {
  const clear = [boxAround(at, 14, 14), ...keepClear];
  const contents = [{ lines, inset }, { lines: [], inset }, { lines }, { lines: [] }];
  for (const content of contents) {
    for (const widest of [330, 196, 130]) {
      const maxWidth = Math.min(widest, box.right - box.left - 24);
      const rows = [
        ...wrap(pen, title, { weight: 650, maxWidth }),
        ...content.lines.flatMap((line) => wrap(pen, line, { maxWidth })),
      ];
      const text = Math.min(maxWidth, Math.max(...rows.map((row) => pen.measure(...row))));
      const width = Math.max(text + 2 * PADDING, content.inset ? content.inset.width + 8 : 0);
      const height = LINE * rows.length + 14 + (content.inset?.height ?? 0);
      const place = placesFor(box, at, width, height).find(
        (each) => !clear.some((other) => overlaps(each, other)),
      );
      if (!place) continue;
      const { left, top, right, bottom } = place;
      pen.rect(place, { fill: "ink" }, 7);
      rows.forEach(([words, type], i) => {
        pen.text(words, left + PADDING, top + 15.5 + LINE * i, { ...type, color: "card" });
      });
      const foot = { left: left + 4, right: right - 4, bottom: bottom - 4 };
      content.inset?.draw(pen, { ...foot, top: foot.bottom - content.inset.height });
      return;
    }
  }
}

/**
 * Return the places for something of a size: around a point, and then in the box's corners.
 * @param {Box} box
 * @param {import("./geometry.js").Point} at
 * @param {number} width
 * @param {number} height
 * @returns {Box[]}
 */
function placesFor(box, { x, y }, width, height) {
  if (width > box.right - box.left || height > box.bottom - box.top) return [];
  const lefts = [x + 14, x - 14 - width];
  const tops = [y + 16, y - 16 - height];
  if (lefts[0] + width > box.right) lefts.reverse();
  if (tops[0] + height > box.bottom) tops.reverse();
  /** @type {(lefts: number[], tops: number[]) => Box[]} */
  const grid = (lefts, tops) =>
    tops.flatMap((wantedTop) =>
      lefts.map((wantedLeft) => {
        const left = clamp(wantedLeft, box.left, box.right - width);
        const top = clamp(wantedTop, box.top, box.bottom - height);
        return { left, top, right: left + width, bottom: top + height };
      }),
    );
  return [...grid(lefts, tops), ...grid([box.left, box.right], [box.top, box.bottom])];
}
