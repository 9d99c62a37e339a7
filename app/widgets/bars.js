/** Horizontal bars, one for each name, with an optional spread. */

import { drawAxes, extent } from "./axes.js";
import { number, whole } from "./format.js";
import { clamp, contains } from "./geometry.js";

/**
 * @import { Pen } from "./pen.js"
 * @import { Box, Point } from "./geometry.js"
 *
 * @typedef {object} Bar
 * @property {string} name
 * @property {number} value
 * @property {number} [low]
 * @property {number} [high] the ends of its whisker
 * @property {number} [before] an earlier value, drawn as a dashed outline
 * @property {string} [color]
 * @property {string} [text] written after it; by default its value
 *
 * @typedef {object} Bars
 * @property {string} description
 * @property {string} title of the axis
 * @property {Bar[]} bars from the top; those that do not fit are counted, and left to the table
 * @property {number} [total] how many there are to count, if `bars` holds only the first
 * @property {[number, number]} [domain]
 * @property {(value: number) => string} [format]
 * @property {number | null} [selected]
 * @property {(index: number) => void} [onSelect]
 */

const ROW = { least: 15, roomy: 50, most: 70 };
const AXIS_HEIGHT = 44;
const STRONG = { weight: 650 };

/**
 * @param {Bars} options
 * @returns {import("./figure.js").Figure}
 */
export function barsFigure(options) {
  const {
    description,
    title,
    bars,
    total = bars.length,
    domain,
    format,
    selected,
    onSelect,
  } = options;
  const write = format ?? number;
  const textOf = (/** @type {Bar} */ bar) => bar.text ?? write(bar.value);
  const detailsOf = (/** @type {Bar} */ { low, high, before }) => [
    ...(low === undefined || high === undefined ? [] : [`${write(low)} to ${write(high)}`]),
    ...(before === undefined ? [] : [`before: ${write(before)}`]),
  ];
  const hasDetails = bars.some((bar) => detailsOf(bar).length);
  return {
    description,
    keys: onSelect && "Up and down arrows choose a bar.",
    table: () => ({
      head: ["Name", title, ...(hasDetails ? ["Details"] : [])],
      rows: bars.map((bar) => [
        bar.name,
        textOf(bar),
        ...(hasDetails ? [detailsOf(bar).join("; ")] : []),
      ]),
    }),
    needs: { width: 400, height: AXIS_HEIGHT + ROW.roomy * bars.length },
    draw({ pen, box: outer }) {
      // A few bars stay in the middle, with their axis just beneath them.
      const spare = outer.bottom - outer.top - AXIS_HEIGHT - ROW.most * Math.max(bars.length, 2);
      const margin = Math.max(spare, 0) / 2;
      const box = { ...outer, top: outer.top + margin, bottom: outer.bottom - margin };
      const room = Math.max(2, Math.floor((box.bottom - box.top - AXIS_HEIGHT) / ROW.least));
      const shown = bars.length > room ? bars.slice(0, room - 1) : bars;
      const widest = (/** @type {string[]} */ texts) =>
        Math.max(0, ...texts.map((text) => pen.measure(text, STRONG)));
      const left =
        Math.min(widest(shown.map(({ name }) => name)), 0.4 * (box.right - box.left)) + 10;
      const across = {
        title,
        domain: domain ?? extent(bars.map(endsOf), { fromZero: true }),
        format,
      };
      const margins = { left, right: widest(shown.map(textOf)) + 8, top: 4, grid: false };
      const { x, area } = drawAxes(pen, box, across, null, margins);
      const nRows = Math.max(1, Math.min(bars.length, room));
      const row = Math.min((area.bottom - area.top) / nRows, ROW.most);
      const top = (area.top + area.bottom - row * nRows) / 2;
      const middle = (/** @type {number} */ i) => top + row * (i + 0.5);
      const at = (/** @type {number} */ value) => clamp(x(value || 0), area.left, area.right);
      pen.line(at(0), area.top, at(0), area.bottom, { stroke: "outline" });
      pen.line(area.left, area.bottom, area.right, area.bottom, { stroke: "outline" });
      shown.forEach((bar, i) => {
        const [y, type] = [middle(i), i === selected ? { color: "accent", ...STRONG } : {}];
        pen.text(bar.name, area.left - 7, y, { ...type, align: "right", maxWidth: left - 9 });
        drawBar(pen, bar, at, y, Math.min(0.33 * row, 15));
        const end = Math.max(at(0), ...endsOf(bar).map(at));
        pen.text(textOf(bar), end + 5, y, { color: "muted", ...type });
      });
      if (shown !== bars) {
        const rest = `and ${whole(total - shown.length)} more`;
        pen.text(rest, at(0) + 5, middle(shown.length), { color: "muted" });
      }

      const indexAt = (/** @type {Point} */ point) =>
        contains(box, point) ? Math.floor((point.y - top) / row) : -1;
      const tipOf = (/** @type {number} */ i, /** @type {Point} */ point) =>
        shown[i] && {
          at: point,
          title: shown[i].name,
          lines: [textOf(shown[i]), ...detailsOf(shown[i])],
        };
      return {
        cursor: (point) => (onSelect && shown[indexAt(point)] ? "pointer" : null),
        tip: (point) => tipOf(indexAt(point), point),
        focusTip: tipOf(selected ?? -1, { x: area.right, y: middle(selected ?? 0) }),
        tap(point) {
          if (shown[indexAt(point)]) onSelect?.(indexAt(point));
        },
        key(key) {
          const step = { ArrowUp: -1, ArrowDown: 1 }[key];
          if (step && shown.length) onSelect?.(clamp((selected ?? -1) + step, 0, shown.length - 1));
          return Boolean(step);
        },
      };
    },
  };
}

/** Return every number that a bar reaches. @param {Bar} bar */
const endsOf = ({ value, low, high, before }) => [
  value,
  low ?? value,
  high ?? value,
  before ?? value,
];

/**
 * @param {Pen} pen
 * @param {Bar} bar
 * @param {(value: number) => number} at
 * @param {number} y
 * @param {number} half its height
 */
function drawBar(
  pen,
  { value, low = value, high = value, before, color = "series-0" },
  at,
  y,
  half,
) {
  /**
   * @param {number} end
   * @returns {Box}
   */
  const boxTo = (end) => ({
    left: Math.min(at(0), at(end)),
    right: Math.max(at(0), at(end)),
    top: y - half,
    bottom: y + half,
  });
  pen.rect(boxTo(value), { fill: color, alpha: high > low ? 0.7 : 1 }, 2);
  if (before !== undefined) pen.rect(boxTo(before), { stroke: "ink", dash: [3, 3] }, 2);
  if (!(high > low)) return;
  const whisker = { stroke: "ink", width: 1.5 };
  pen.line(at(low), y, at(high), y, whisker);
  for (const end of [low, high]) pen.line(at(end), y - 3, at(end), y + 3, whisker);
}
