/** A figure with two axes and some marks. Curves, partitions and histograms are all plots. */

import { cellOf, drawAxes } from "./axes.js";
import { combine } from "./figure.js";
import { clamp } from "./geometry.js";

/**
 * @import { Axis, Scales } from "./axes.js"
 * @import { Figure, Frame, Handlers, Rows } from "./figure.js"
 *
 * @typedef {Frame & Scales} Stage
 *
 * @typedef {object} Mark
 * @property {(stage: Stage) => Handlers | void} draw
 * @property {boolean} [overflows] may draw outside the axes
 * @property {{ text: string, y: number, color: string }} [label] written in the right margin
 * @property {() => Rows} [table]
 *
 * @typedef {object} Plot
 * @property {string} description
 * @property {string} [keys]
 * @property {Axis} x
 * @property {Axis} y
 * @property {(Mark | false | null | undefined)[]} marks drawn in order; the last gets input first
 * @property {{ left?: number, right?: number, top?: number, grid?: boolean }} [margins]
 * @property {() => Rows} [table] by default, that of the marks
 */

const LABEL = { weight: 600 };
const LINE_HEIGHT = 15;

/** Wide enough to clear the handle of a cursor at the right end. */
const LABEL_GAP = 10;

/**
 * @param {Plot} options
 * @returns {Figure}
 */
export function plot({ description, keys, x, y, margins, table, ...options }) {
  const marks = options.marks.filter((mark) => !!mark);
  const labels = marks.flatMap(({ label }) => (label && Number.isFinite(label.y) ? [label] : []));
  return {
    description,
    keys,
    table: table ?? (() => tableOf(marks, x, y)),
    draw(frame) {
      const { pen, box } = frame;
      const widest = Math.max(0, ...labels.map(({ text }) => pen.measure(text, LABEL)));
      const right = Math.min(widest, 0.34 * (box.right - box.left)) + LABEL_GAP + 3;
      const scales = drawAxes(pen, box, x, y, { right, top: 10, grid: true, ...margins });
      const stage = { ...frame, ...scales };
      frame.memory.scales = scales; // for tests, which aim in the plot's own units
      const { area } = scales;
      const inside = { ...area, top: area.top - 1, bottom: area.bottom + 1 };
      /** @type {(Handlers | void)[]} */
      const handlers = [];
      for (const mark of marks) {
        pen.clip(mark.overflows ? box : inside, () => handlers.push(mark.draw(stage)));
      }
      drawLabels(stage, labels);
      return combine(handlers);
    },
  };
}

/**
 * Name curves at their ends, nudged apart.
 * @param {Stage} stage
 * @param {NonNullable<Mark["label"]>[]} labels
 */
function drawLabels({ pen, box, area, y }, labels) {
  const placed = labels
    .map((label) => ({ ...label, at: clamp(y(label.y), area.top, area.bottom) }))
    .sort((a, b) => a.at - b.at);
  const heights = spreadOut(placed.map(({ at }) => at));
  placed.forEach((label, i) => {
    const lowest = area.bottom - LINE_HEIGHT * (placed.length - 1 - i);
    label.at = Math.max(
      Math.min(heights[i], lowest),
      i ? placed[i - 1].at + LINE_HEIGHT : area.top,
    );
    const type = { ...LABEL, color: label.color, maxWidth: box.right - area.right - LABEL_GAP };
    pen.text(label.text, area.right + LABEL_GAP, label.at, type);
  });
}

/**
 * Return rising heights a line apart, each cluster centred where it wanted to be.
 * @param {number[]} wanted
 */
function spreadOut(wanted) {
  /** @type {{ top: number, size: number }[]} */
  const clusters = [];
  for (const height of wanted) {
    let cluster = { top: height, size: 1 };
    for (const above of clusters.toReversed()) {
      const overlap = above.top + LINE_HEIGHT * above.size - cluster.top;
      if (overlap <= 0) break;
      const size = above.size + cluster.size;
      cluster = { top: above.top - (overlap * cluster.size) / size, size };
      clusters.pop();
    }
    clusters.push(cluster);
  }
  return clusters.flatMap(({ top, size }) =>
    Array.from({ length: size }, (_, i) => top + LINE_HEIGHT * i),
  );
}

/**
 * Return the marks' numbers, one under another.
 * @param {Mark[]} marks
 * @param {Axis} x
 * @param {Axis} y
 */
function tableOf(marks, x, y) {
  const rows = marks.flatMap(({ table, label }) => {
    const pairs = table?.().rows ?? [];
    return pairs.map(([across, up]) => [label?.text ?? "", cellOf(x, across), cellOf(y, up)]);
  });
  return { head: ["Series", x.title, y.title], rows };
}
