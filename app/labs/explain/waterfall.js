/** One case's Shapley values, laid end to end from the average prediction to its own. */

import { drawAxes, extent } from "../../widgets/axes.js";
import { count } from "../../widgets/format.js";
import { boxAround, clamp, contains } from "../../widgets/geometry.js";
import { paletteOf } from "../../widgets/palette.js";

/**
 * @import { Bar, View, Waterfall } from "#generated/labs/explain.js"
 * @import { Point } from "../../widgets/geometry.js"
 * @import { Pen, Type } from "../../widgets/pen.js"
 */

const ROW = { least: 16, roomy: 42, most: 56 };
const AXIS_HEIGHT = 40;
const STRONG = { weight: 650 };

/** @param {number} share */
const asPercent = (share) => `${Number((100 * share).toPrecision(6))}%`.replace("-", "−");

/**
 * Return as many bars as fit, the last of which may stand for all the others.
 * @param {Waterfall} waterfall
 * @param {number} room
 * @returns {Bar[]}
 */
function barsWithin({ bars, nOthers, total }, room) {
  if (!nOthers && bars.length <= room) return bars;
  const kept = bars.slice(0, room - 1);
  const label = count(bars.length + nOthers - kept.length, "other");
  const value = total - kept[kept.length - 1].end;
  return [...kept, { name: "", label, value, text: "", end: total }];
}

/**
 * Return a label such as "Income = 18". A long name gives up to half of the room to its value.
 * @param {Pen} pen
 * @param {string} name with which the label starts
 * @param {string} label
 * @param {Type & { maxWidth: number }} type
 */
function labelWithin(pen, name, label, type) {
  const value = label.slice(name.length);
  const maxWidth = Math.max(type.maxWidth - pen.measure(value, type), type.maxWidth / 2);
  return pen.fit(name, { ...type, maxWidth }) + value;
}

/** @param {View} view */
export function waterfallPanel({ result, set }) {
  const { waterfall, scores, scene, predictor, isFirstLook } = result;
  const { title, scale, base, baseText, total, totalText, answer } = waterfall;
  const { classes, isDate } = scene.response;
  // With two classes, a bar has the colour of the one that it pushes towards.
  const [down, up] =
    classes?.length === 2 ? [0, 1].map(paletteOf(scene.response).point) : ["series-0", "series-3"];
  const verdict = classes ? `${totalText}, so ${answer}` : totalText;
  const all = barsWithin(waterfall, Infinity);
  const leading = all.slice(0, 3).map(({ label, text }) => `${label}: ${text}`);
  const domain = extent([[base, ...waterfall.bars.map(({ end }) => end), total]]);
  const axis = { title, domain, ...(scale === "probability" ? { format: asPercent } : { isDate }) };

  /** @type {import("../../widgets/figure.js").Figure} */
  const figure = {
    description: `${title}, from the average ${baseText} to this case's ${verdict}. ${leading.join(". ")}.`,
    keys: "Up and down arrows choose a predictor.",
    table: () => ({
      head: ["Step", "Shapley value", title],
      rows: [["Average", "", base], ...all.map(({ label, value, end }) => [label, value, end])],
    }),
    needs: { width: 460, height: AXIS_HEIGHT + ROW.roomy * (all.length + 2) },
    draw({ pen, box }) {
      const height = box.bottom - box.top - AXIS_HEIGHT;
      const bars = barsWithin(waterfall, Math.max(Math.floor(height / ROW.least) - 2, 2));
      const widest = (/** @type {string[]} */ texts) =>
        Math.max(...texts.map((text) => pen.measure(text, STRONG)));
      const left =
        Math.min(
          widest(["This case", ...bars.map(({ label }) => label)]),
          0.38 * (box.right - box.left),
        ) + 10;
      const row = Math.min(height / (bars.length + 2), ROW.most);
      const spare = (height - row * (bars.length + 2)) / 2;
      const within = { ...box, top: box.top + spare, bottom: box.bottom - spare };
      const { x, area } = drawAxes(pen, within, axis, null, {
        left,
        right: 8,
        top: 0,
        grid: false,
      });
      const middle = (/** @type {number} */ line) => area.top + row * (line + 0.5);
      /** @type {(line: number, label: string, text: string, ends: number[], type: object) => void} */
      const write = (line, label, text, [from, to], type) => {
        const y = middle(line);
        pen.text(label, area.left - 7, y, { ...type, align: "right", maxWidth: left - 9 });
        // The text goes after its mark if it fits, or else before it, or else upon it.
        const maxWidth = Math.max(box.right - to - 7, from - 7 - area.left, to - from);
        const style = { color: "muted", halo: true, maxWidth, ...type };
        const width = pen.measure(pen.fit(text, style), style);
        const places = [to + 7, from - 7 - width];
        const fits = (/** @type {number} */ at) => at >= area.left - 2 && at + width <= box.right;
        const [beside, centre] = [places.find(fits), { x: (from + to) / 2, y }];
        if (beside === undefined) pen.rect(boxAround(centre, width + 8, 14), { fill: "card" }, 7);
        pen.text(text, beside ?? centre.x - width / 2, y, style);
      };

      pen.line(area.left, area.bottom, area.right, area.bottom, { stroke: "outline" });
      [base, ...bars.map(({ end }) => end)].forEach((end, line) => {
        pen.line(x(end), middle(line), x(end), middle(line + 1), { stroke: "muted", dash: [2, 2] });
      });
      const half = Math.min(0.34 * row, 14);
      bars.forEach(({ name, label, value, text, end }, i) => {
        const [from, to] = [x(end - value), x(end)].sort((a, b) => a - b);
        const y = middle(i + 1);
        const point = Math.sign(value) * Math.min(to - from, 0.6 * half);
        const [tail, tip] = [x(end - value), x(end)];
        const trace = (/** @type {CanvasPath} */ path) => {
          path.moveTo(tail, y - half);
          for (const [across, dy] of [
            [tip - point, -half],
            [tip, 0],
            [tip - point, half],
            [tail, half],
          ])
            path.lineTo(across, y + dy);
          path.closePath();
        };
        const color = value < 0 ? down : up;
        pen.shape(trace, { fill: color, stroke: color });
        const type = name === predictor ? { color: "accent", ...STRONG } : {};
        const shortened = labelWithin(pen, name, label, { ...type, maxWidth: left - 9 });
        write(i + 1, shortened, text, [from, to], type);
      });
      pen.marker({ x: x(base), y: middle(0) }, 4, { fill: "ink" });
      write(0, "Average", baseText, [x(base) - 2, x(base) + 2], { color: "ink", ...STRONG });
      pen.marker({ x: x(total), y: middle(bars.length + 1) }, 5.5, { fill: "accent" });
      write(bars.length + 1, "This case", verdict, [x(total) - 3, x(total) + 3], {
        color: "ink",
        ...STRONG,
      });

      const named = bars.filter(({ name }) => name);
      const barAt = (/** @type {Point} */ at) =>
        contains(box, at) ? named[Math.floor((at.y - area.top) / row) - 1] : undefined;
      return {
        cursor: (at) => barAt(at) && "pointer",
        tip(at) {
          const bar = barAt(at);
          return bar && { at, title: bar.label, lines: [bar.text] };
        },
        tap(at) {
          const bar = barAt(at);
          if (bar) set({ predictor: bar.name });
        },
        key(key) {
          const step = { ArrowUp: -1, ArrowDown: 1 }[key];
          const now = named.findIndex(({ name }) => name === predictor);
          if (step) set({ predictor: named[clamp(now + step, 0, named.length - 1)].name });
          return Boolean(step);
        },
      };
    },
  };
  return {
    id: "waterfall",
    title: "Shapley values",
    tab: "Shapley",
    height: 24,
    note: `${isFirstLook ? "First look: " : ""}${scores.name}`,
    figure,
  };
}
