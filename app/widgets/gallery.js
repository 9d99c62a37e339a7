/** Small pictures on one plane, side by side, of which one can be chosen. */

import { scaleOf } from "./axes.js";
import { clamp, contains } from "./geometry.js";

/**
 * @typedef {object} Tile
 * @property {string} caption
 * @property {import("./plot.js").Mark[]} marks
 *
 * @typedef {object} Gallery
 * @property {string} description
 * @property {import("./partition.js").Scene} scene
 * @property {number} length how many tiles there are; the page that holds the selected one is shown
 * @property {(index: number) => Tile} tile called only for those shown
 * @property {unknown[]} inputs the tiles are drawn again only when one of these is new
 * @property {number | null} [selected]
 * @property {(index: number) => void} [onSelect]
 */

const TILE = { width: 92, height: 84, gap: 7, caption: 17 };

/** The room for the buttons that turn the page: beside a single row, and otherwise above. */
const BUTTONS = { width: 64, height: 36 };
const PAGE_BUTTONS = [
  { key: "PageUp", text: "‹", label: "Earlier pictures" },
  { key: "PageDown", text: "›", label: "Later pictures" },
];

/** Return the columns and rows that fit in a box. @param {import("./geometry.js").Box} box */
const gridOf = ({ left, right, top, bottom }) => [
  Math.max(1, Math.floor((right - left - 4) / TILE.width)),
  Math.max(1, Math.floor((bottom - top - 3) / TILE.height)),
];

/**
 * Return the part of a box that the buttons leave free.
 * @param {import("./geometry.js").Box} box
 * @param {number} length
 */
function clearOfButtons(box, length) {
  const [columns, rows] = gridOf(box);
  if (length <= columns * rows) return box;
  const isShort = box.bottom - box.top - BUTTONS.height < TILE.height;
  return rows === 1 && (columns > 4 || isShort)
    ? { ...box, right: box.right - BUTTONS.width }
    : { ...box, top: box.top + BUTTONS.height };
}

/**
 * @param {Gallery} options
 * @returns {import("./figure.js").Figure}
 */
export function gallery({ description, scene, length, tile, inputs, selected, onSelect }) {
  return {
    description,
    keys: onSelect && "Arrows choose a picture.",
    table: () => ({ head: ["Picture"], rows: Array.from({ length }, (_, i) => [tile(i).caption]) }),
    draw(frame) {
      const { pen, memory } = frame;
      const box = onSelect ? clearOfButtons(frame.box, length) : frame.box;
      const [width, height] = [box.right - box.left - 4, box.bottom - box.top - 3];
      const [columns, rows] = gridOf(box);
      const page = columns * rows;
      const first = (selected ?? 0) - ((selected ?? 0) % page);
      const [wide, tall] = [(width + TILE.gap) / columns, height / rows];
      const areas = Array.from({ length: clamp(length - first, 0, page) }, (_, i) => {
        const left = box.left + 2 + wide * (i % columns);
        const top = box.top + 3 + tall * Math.floor(i / columns);
        return { left, top, right: left + wide - TILE.gap, bottom: top + tall - TILE.caption - 4 };
      });
      pen.layer(memory, "gallery", [...inputs, first, areas.length], (own) => {
        areas.forEach((area, i) => {
          const { caption, marks } = tile(first + i);
          const x = scaleOf(scene.x, area.left, area.right);
          const y = scaleOf(scene.y, area.bottom, area.top);
          const stage = { ...frame, pen: own, box: area, area, x, y, memory: {} };
          own.clip(area, () => marks.map((mark) => mark.draw(stage)));
          own.rect(area, { stroke: "outline" });
          const maxWidth = area.right - area.left;
          own.text(caption, area.left, area.bottom + 10, { color: "muted", maxWidth });
        });
      });
      const chosen = typeof selected === "number" && areas[selected - first];
      if (chosen) pen.rect(chosen, { stroke: "accent", width: 3 });
      const indexAt = (/** @type {import("./geometry.js").Point} */ at) =>
        areas.findIndex((area) => contains(area, at));
      /**
       * @param {number} index
       * @param {import("./geometry.js").Point} at
       */
      const tipOf = (index, at) => ({ at, title: tile(index).caption });
      return {
        cursor: (at) => (onSelect && indexAt(at) >= 0 ? "pointer" : null),
        tip: (at) => (indexAt(at) >= 0 ? tipOf(first + indexAt(at), at) : null),
        focusTip: chosen ? tipOf(selected, { x: chosen.right, y: chosen.top }) : null,
        tap(at) {
          if (indexAt(at) >= 0) onSelect?.(first + indexAt(at));
        },
        buttons: onSelect && length > page ? PAGE_BUTTONS : [],
        key(key) {
          const arrows = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
          const step = { ...arrows, PageUp: -page, PageDown: page }[key];
          const from = selected ?? (Math.abs(step ?? 0) === page ? 0 : -(step ?? 0));
          if (step) onSelect?.(clamp(from + step, 0, length - 1));
          return Boolean(step);
        },
      };
    },
  };
}
