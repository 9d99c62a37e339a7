/** Many rows' Shapley values at once: a line for each predictor, and on it a dot for each row. */

import { html } from "lit";
import { drawAxes, extent } from "../../widgets/axes.js";
import { count, number, percent } from "../../widgets/format.js";
import {
  boxAround,
  clamp,
  contains,
  distance,
  nearestIndex,
  overlaps,
} from "../../widgets/geometry.js";
import { rampLegend } from "../../widgets/legend.js";
import { paletteOf } from "../../widgets/palette.js";

/**
 * @import { Swarm, View } from "#generated/labs/explain.js"
 * @import { Pen } from "../../widgets/pen.js"
 * @import { Box, Point } from "../../widgets/geometry.js"
 */

const ROW = { least: 18, named: 56, roomy: 60 };
const AXIS_HEIGHT = 40;
const STRONG = { weight: 650 };
const colorOf = paletteOf({ title: "", classes: null, domain: [-0.25, 1] }).point;

/**
 * Return the places of a line's dots. Those that would meet pile up on both sides of it.
 * @param {number[]} across
 * @param {number} y
 * @param {number} half the room on each side
 * @param {number} radius
 * @returns {Point[]}
 */
function piled(across, y, half, radius) {
  /** @type {Map<number, number>} */
  const heights = new Map();
  const places = across.map((x) => {
    const bin = Math.round(x / (1.6 * radius));
    const place = heights.get(bin) ?? 0;
    heights.set(bin, place + 1);
    return place % 2 ? (place + 1) / 2 : -place / 2;
  });
  const step = Math.min(1.6 * radius, (2 * half) / Math.max(...heights.values()));
  return across.map((x, i) => ({ x, y: y + step * places[i] }));
}

/**
 * Write a category's levels over the middle of their dots, if they stand apart.
 * @param {Pen} pen
 * @param {Swarm["lines"][0]} line
 * @param {Point[]} dots
 * @param {Box} area
 */
function nameLevels(pen, { texts }, dots, area) {
  const top = Math.min(...dots.map(({ y }) => y)) - 10;
  const labels = [...new Set(texts)].map((level) => {
    const across = dots.flatMap(({ x }, i) => (texts[i] === level ? [x] : []));
    const x = across.sort((a, b) => a - b)[across.length >> 1];
    return { level, x, box: boxAround({ x, y: top }, pen.measure(level) + 8, 12) };
  });
  for (const { level, x, box } of labels) {
    const isApart = !labels.some((other) => other.box !== box && overlaps(other.box, box));
    if (isApart && box.left > area.left && box.right < area.right)
      pen.text(level, x, top, { color: "muted", align: "center", halo: true });
  }
}

/** @param {View} view */
export function swarmPanel(view) {
  const { swarm, scene } = view.result;
  const panel = {
    id: "swarm",
    title: "All rows at once",
    tab: "All rows",
    height: 24,
    isTall: true,
  };
  if (!swarm) return { ...panel, body: html`<p class="note">Not worked out yet.</p>` };
  return {
    ...panel,
    title: count(swarm.rows.length, `${swarm.role} ${scene.unit}`),
    note: rampLegend("Value", ["low", "high"], colorOf),
    figure: swarmFigure(view, swarm),
  };
}

/**
 * @param {View} view
 * @param {Swarm} swarm
 * @returns {import("../../widgets/figure.js").Figure}
 */
function swarmFigure({ result, set }, swarm) {
  const { predictor, waterfall, scene } = result;
  const { rows } = swarm;
  const isInPoints = waterfall.scale === "probability";
  const unit = isInPoints ? ", in points" : scene.response.isDate ? ", in days" : "";
  const write = (/** @type {number} */ value) => number(isInPoints ? 100 * value : value);
  const axis = {
    title: `Shapley value (${waterfall.title.replace(/^./, (first) => first.toLowerCase())}${unit})`,
    domain: extent([[0], ...swarm.lines.flatMap(({ values, ofCase }) => [values, [ofCase]])]),
    format: (/** @type {number} */ value) => write(value).replace(/\.0+$|(\.\d*?)0+$/, "$1"),
  };
  const leading = swarm.lines.slice(0, 3).map(({ name, share }) => `${name} ${percent(share)}`);
  return {
    description: `Shapley values of ${count(rows.length, scene.unit)}. Largest shares: ${leading.join(", ")}.`,
    keys: "Up and down arrows choose a predictor; left and right, the row with the next value.",
    table: () => ({
      head: ["Row", "Predictor", "Own value", "Shapley value"],
      rows: swarm.lines.flatMap(({ name, texts, values }) =>
        Array.from(rows, (row, i) => [row, name, texts[i], values[i]]),
      ),
    }),
    needs: { width: 480, height: AXIS_HEIGHT + ROW.roomy * swarm.lines.length },
    draw({ pen, box, memory }) {
      const room = Math.max(Math.floor((box.bottom - box.top - AXIS_HEIGHT) / ROW.least), 2);
      const isCut = swarm.lines.findIndex(({ name }) => name === predictor) >= room;
      const lines = swarm.lines.filter(
        ({ name }, i) => name === predictor || i < room - Number(isCut),
      );
      const widest = Math.max(...lines.map(({ name }) => pen.measure(name, STRONG)));
      const left = Math.min(widest, 0.34 * (box.right - box.left)) + 10;
      const { x, area } = drawAxes(pen, box, axis, null, { left, right: 38, top: 2, grid: false });
      const height = (area.bottom - area.top) / lines.length;
      const middle = (/** @type {number} */ i) => area.top + height * (i + 0.5);
      const radius = clamp(height / 16, 1.8, 3.2);
      const dots = lines.map(({ values }, i) =>
        piled(
          Array.from(values, (value) => x(value)),
          middle(i),
          (height < ROW.named ? 0.4 : 0.32) * height,
          radius,
        ),
      );

      pen.line(area.left, area.bottom, area.right, area.bottom, { stroke: "outline" });
      pen.line(x(0), area.top, x(0), area.bottom, { stroke: "outline" });
      pen.layer(memory, "dots", [swarm, lines.length], (own) => {
        lines.forEach(({ ranks }, i) => {
          own.line(area.left, middle(i), area.right, middle(i), { stroke: "grid" });
          for (const [row, at] of dots[i].entries())
            own.marker(at, radius, {
              fill: Number.isNaN(ranks[row]) ? "train" : colorOf(ranks[row]),
              alpha: 0.85,
            });
        });
      });
      lines.forEach(({ name, share, ofCase }, i) => {
        const type = name === predictor ? { color: "accent", ...STRONG } : {};
        pen.text(name, area.left - 7, middle(i), { ...type, align: "right", maxWidth: left - 9 });
        pen.text(percent(share), box.right - 2, middle(i), {
          color: "muted",
          ...type,
          align: "right",
        });
        pen.marker({ x: x(ofCase), y: middle(i) }, radius + 3, { stroke: "accent", width: 2 });
      });
      lines.forEach((line, i) => {
        if (line.isCategory && height >= ROW.named) nameLevels(pen, line, dots[i], area);
      });

      const find = (/** @type {Point} */ at) => {
        const i = contains(box, at) ? Math.floor((at.y - area.top) / height) : -1;
        const dot = nearestIndex(dots[i] ?? [], (each) => distance(each, at), 14);
        return { line: lines[i], dot: at.x > area.left - 4 ? dot : -1 };
      };
      return {
        cursor: (at) => (find(at).line ? "pointer" : null),
        tip(at) {
          const { line, dot } = find(at);
          if (!line) return null;
          if (dot < 0)
            return {
              at,
              title: line.name,
              lines: [`${percent(line.share)} of the values' total size`],
            };
          const lines = [
            `${line.name} = ${line.texts[dot]}`,
            `Shapley value ${write(line.values[dot])}${unit}`,
          ];
          return { at, title: `Row ${rows[dot]}`, lines };
        },
        tap(at) {
          const { line, dot } = find(at);
          if (line) set({ predictor: line.name, ...(dot >= 0 && { row: rows[dot] }) });
        },
        key(key) {
          const now = lines.findIndex(({ name }) => name === predictor);
          const down = { ArrowUp: -1, ArrowDown: 1 }[key];
          const along = { ArrowLeft: -1, ArrowRight: 1 }[key];
          if (down) set({ predictor: lines[clamp(now + down, 0, lines.length - 1)].name });
          if (along) set({ row: rowBeside(swarm, lines[now], result.case.row, along) });
          return Boolean(down || along);
        },
      };
    },
  };
}

/**
 * Return the row whose dot comes next on a line, to one side of the case's.
 * @param {Swarm} swarm
 * @param {Swarm["lines"][0]} line
 * @param {number} row the case's
 * @param {number} way
 */
function rowBeside({ rows }, { values, ofCase }, row, way) {
  const order = [...rows.keys()].sort((a, b) => way * (values[a] - values[b] || a - b));
  const now = order.findIndex((i) => rows[i] === row);
  const next = now < 0 ? order.find((i) => way * (values[i] - ofCase) > 0) : order[now + 1];
  return rows[next ?? order[order.length - 1]];
}
