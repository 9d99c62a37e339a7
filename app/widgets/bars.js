/** Horizontal bars, one for each name, with an optional spread. */

import { drawAxes, extent } from "./axes.js";
import { number } from "./format.js";
import { clamp } from "./pen.js";

/**
 * @typedef {object} Bar
 * @property {string} name @property {number} value
 * @property {number} [low] @property {number} [high] the ends of its whisker
 * @property {string} [color] @property {string} [text] written after it; by default its value
 *
 * @typedef {object} Bars
 * @property {string} description
 * @property {string} title of the axis
 * @property {Bar[]} bars from the top; those that do not fit are left to the table
 * @property {[number, number]} [domain]
 * @property {(value: number) => string} [format]
 * @property {number | null} [selected]
 * @property {(index: number) => void} [onSelect]
 */

const ROW = { least: 15, most: 34 };

/** @param {Bars} options @returns {import("./figure.js").Figure} */
export function barsFigure({ description, title, bars, domain, format, selected, onSelect }) {
  const textOf = (/** @type {Bar} */ bar) => bar.text ?? (format ?? number)(bar.value);
  const ends = bars.flatMap(({ value, low, high }) => [value, low ?? value, high ?? value]);
  return {
    description,
    keys: onSelect && "Up and down arrows choose a bar.",
    table: () => ({ head: ["Name", title], rows: bars.map((bar) => [bar.name, textOf(bar)]) }),
    draw({ pen, box }) {
      const shown = bars.slice(0, Math.max(1, Math.floor((box.bottom - box.top - 44) / ROW.least)));
      const widest = (/** @type {string[]} */ texts) =>
        Math.max(0, ...texts.map((text) => pen.measure(text, { weight: 650 })));
      const left =
        Math.min(widest(shown.map(({ name }) => name)), 0.4 * (box.right - box.left)) + 10;
      const across = { title, domain: domain ?? extent([ends], { fromZero: true }), format };
      const margins = { left, right: widest(shown.map(textOf)) + 8, top: 4, grid: false };
      const { x, area } = drawAxes(pen, box, across, null, margins);
      const row = Math.min((area.bottom - area.top) / Math.max(shown.length, 1), ROW.most);
      const top =
        area.bottom - row * shown.length - (area.bottom - area.top - row * shown.length) / 2;
      const at = (/** @type {number} */ value) => clamp(x(value), area.left, area.right);
      pen.line(at(0), area.top, at(0), area.bottom, { stroke: "outline" });
      shown.forEach((bar, i) => {
        const { name, value, low = value, high = value, color = "series-0" } = bar;
        const [y, half] = [top + row * (i + 0.5), 0.33 * row];
        const type = i === selected ? { color: "accent", weight: 650 } : {};
        pen.text(name, area.left - 7, y, { ...type, align: "right", maxWidth: left - 9 });
        const [from, to] = [at(Math.min(0, value || 0)), at(Math.max(0, value || 0))];
        pen.rect({ left: from, right: to, top: y - half, bottom: y + half }, { fill: color }, 2);
        if (high > low) pen.line(at(low), y, at(high), y, { stroke: "ink", width: 1.5 });
        pen.text(textOf(bar), Math.max(to, at(high || 0)) + 5, y, { color: "muted", ...type });
      });
      return {
        cursor: () => (onSelect ? "pointer" : null),
        tap(point) {
          const index = Math.floor((point.y - top) / row);
          if (shown[index]) onSelect?.(index);
        },
        key(key) {
          const step = { ArrowUp: -1, ArrowDown: 1 }[key];
          if (step) onSelect?.(clamp((selected ?? -1) + step, 0, shown.length - 1));
          return Boolean(step);
        },
      };
    },
  };
}
