/** Every predictor's score curve at one node: two side by side, or one beside small ones of all. */

import { extent } from "../../widgets/axes.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { combine, dragWithin } from "../../widgets/figure.js";
import { date, number, percent } from "../../widgets/format.js";
import { clamp, contains, nearestIndex } from "../../widgets/geometry.js";
import { curve, dots } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";

/**
 * @import { Axis } from "../../widgets/axes.js"
 * @import { Figure, Frame, Handlers } from "../../widgets/figure.js"
 * @import { Box, Point } from "../../widgets/geometry.js"
 * @import { Mark } from "../../widgets/plot.js"
 * @import { Curve, NodeContest, Stage, View } from "#generated/labs/grow.js"
 */

const KEYS = `${CURSOR_KEYS} Enter cuts there. Up and down arrows choose a predictor.`;

/**
 * Return one of a curve's cuts, in words and as a move's rule.
 * @param {Curve} curve
 * @param {number} i
 */
export const cutAt = ({ name, column, isDate, x, groupings }, i) => ({
  text:
    groupings?.[i][0] ??
    `${name} < ${isDate ? date(Math.ceil(x[i])) : Number(x[i].toPrecision(6))}`,
  rule: groupings?.[i][1] ?? `${column}_${x[i]}`,
});

/** @param {Curve} curve */
const peakOf = ({ gain }) => gain.indexOf(Math.max(...gain));

/**
 * @param {NodeContest} contest
 * @param {Curve} curve
 */
const colorOf = ({ best, rival }, { column }) =>
  column === best?.column ? "ink" : column === rival?.column ? "series-1" : "train";

/**
 * @param {View} view
 * @param {Stage} stage
 * @param {(rule: string) => void} take
 * @returns {Figure}
 */
export function scoreCurves(view, { contest }, take) {
  const { curves, focus, best, rival } = contest;
  const choose = (/** @type {number} */ i) =>
    view.set({ predictor: curves[clamp(i, 0, curves.length - 1)].name });
  const active = view.ui.curve ?? focus;
  const cut = view.ui.cut ?? peakOf(curves[active]);
  const large = (curves.length > 2 ? [focus] : [...curves.keys()]).map((i) => ({
    isActive: i === active,
    figure: largeCurve(view, contest, i, i === active ? cut : null),
  }));
  const lacking = large.map(({ figure }) => figure.description).join(" ");
  const second = rival ? ` The best rival, ${rival.text}, gains ${number(rival.gain)}.` : "";
  return {
    description:
      `The gain of each cut, for each predictor. ${best?.text} gains most: ${number(best?.gain ?? 0)}.${second} ${lacking}`.trim(),
    keys: KEYS,
    table: () => ({
      head: ["Cut", "Gain"],
      rows: curves.flatMap((each) =>
        Array.from(each.gain, (gain, i) => [cutAt(each, i).text, gain]),
      ),
    }),
    draw(frame) {
      const boxes = curves.length > 1 ? halves(frame.box) : [frame.box];
      const drawn = large.map(({ figure }, i) => figure.draw({ ...frame, box: boxes[i] }) ?? {});
      const { key, focusTip } = drawn[large.findIndex(({ isActive }) => isActive)];
      if (curves.length > 2) drawn.push(drawSmallCurves(frame, boxes[1], contest, choose));
      return {
        ...combine(drawn),
        focusTip,
        key(pressed, isShifted) {
          const step = { ArrowUp: -1, ArrowDown: 1 }[pressed];
          if (step) choose(active + step);
          else if (pressed === "Enter" && cut >= 0) take(cutAt(curves[active], cut).rule);
          else return key?.(pressed, isShifted);
          return true;
        },
      };
    },
  };
}

/**
 * Divide a box in two: side by side, or on a phone one above the other.
 * @param {Box} box
 * @returns {Box[]}
 */
function halves(box) {
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  return box.right - box.left > 1.6 * (box.bottom - box.top)
    ? [
        { ...box, right: x - 4 },
        { ...box, left: x + 4 },
      ]
    : [
        { ...box, bottom: y - 2 },
        { ...box, top: y + 2 },
      ];
}

/**
 * @param {Curve} curve
 * @returns {Axis}
 */
function axisOf({ groupings, name, x, levels, shareOf, isDate }) {
  if (!groupings) return { title: name, domain: extent([x]), isDate };
  const order = `${name}, in order of ${shareOf ? `share ${shareOf}` : "mean"}`;
  if (levels) return { title: order, domain: [-0.5, levels.length - 0.5], levels };
  return { title: `Groupings of ${name}, best first`, domain: [0.5, x.length + 0.5], whole: true };
}

/**
 * @param {View} view
 * @param {NodeContest} contest
 * @param {number} index
 * @param {number | null} cut where its line is, if it has the line
 */
function largeCurve(view, contest, index, cut) {
  const each = contest.curves[index];
  const { x, gain, groupings } = each;
  if (!x.length) return withoutCuts(each);
  const [color, peak] = [colorOf(contest, each), peakOf(each)];
  const tip = (/** @type {number} */ i) => ({
    title: cutAt(each, i).text,
    lines: [`gains ${number(gain[i], 4)}`],
  });
  const at = cut ?? peak;
  const onMove = (/** @type {number} */ i) => view.setUi({ curve: index, cut: i });
  const label = `${tip(at).title} gains ${number(gain[at])}`;
  const line = cursor({ stops: x, index: at, y: gain[at], label, tip, onMove });
  return plot({
    description: "",
    x: axisOf(each),
    y: { title: "Gain", domain: extent([[contest.best?.gain ?? 0]], { fromZero: true }) },
    margins: { top: 24 },
    marks: [
      groupings ? stems(each, color) : curve({ x, y: gain, color, width: 1.6 }),
      dots({ x: [x[peak]], y: [gain[peak]], fill: color }),
      each.means && levelMeans(each, each.means),
      cut === null ? cursorTarget(each, onMove) : line,
    ],
  });
}

/**
 * Return a sentence in place of an empty curve.
 * @param {Curve} curve
 * @returns {Figure}
 */
function withoutCuts({ name, best }) {
  const description = `${name} ${best === null ? "has no allowed cut" : "can split off only its blanks"} here.`;
  return {
    description,
    draw({ pen, box: { left, right, top, bottom } }) {
      const type = { color: "muted", maxWidth: right - left };
      pen.text(description, (left + right) / 2, (top + bottom) / 2, { ...type, align: "center" });
    },
  };
}

/**
 * A mark that brings the line to a curve that lacks it.
 * @param {Curve} curve
 * @param {(i: number) => void} onMove
 * @returns {Mark}
 */
function cursorTarget({ x: stops }, onMove) {
  return {
    draw({ area, x }) {
      const move = (/** @type {Point} */ at) =>
        onMove(nearestIndex(stops, (stop) => Math.abs(x(stop) - at.x)));
      return dragWithin(area, move, () => false, "pointer");
    },
  };
}

/**
 * A line up to each cut's gain.
 * @param {Curve} curve
 * @param {string} color
 * @returns {Mark}
 */
function stems({ x: xs, gain }, color) {
  return {
    overflows: true,
    draw({ pen, x, y }) {
      xs.forEach((at, i) => {
        pen.line(x(at), y(0), x(at), y(gain[i]), { stroke: color, width: 1.6 });
        pen.marker({ x: x(at), y: y(gain[i]) }, 3, { fill: color });
      });
    },
  };
}

/**
 * Each level's mean, above its name, while there is room.
 * @param {Curve} curve
 * @param {Float64Array} means
 * @returns {Mark}
 */
function levelMeans({ shareOf }, means) {
  return {
    draw({ pen, area, x }) {
      const texts = Array.from(means, (mean) => (shareOf ? percent(mean) : number(mean)));
      const type = { weight: 600, align: /** @type {const} */ ("center"), halo: true };
      if (texts.some((text) => pen.measure(text, type) > x(1) - x(0) - 4)) return;
      for (const [i, text] of texts.entries()) pen.text(text, x(i), area.bottom - 9, type);
    },
  };
}

/**
 * Draw each curve small, on the same scale of gain.
 * @param {Frame} frame
 * @param {Box} box
 * @param {NodeContest} contest
 * @param {(i: number) => void} choose
 * @returns {Handlers}
 */
function drawSmallCurves({ pen }, box, contest, choose) {
  const { curves, focus, best } = contest;
  const nRows = Math.ceil(Math.sqrt(curves.length / 1.6));
  const nColumns = Math.ceil(curves.length / nRows);
  const [width, height] = [(box.right - box.left) / nColumns, (box.bottom - box.top) / nRows];
  const cells = curves.map((each, i) => {
    const left = box.left + width * (i % nColumns) + 2;
    const top = box.top + height * Math.floor(i / nColumns) + 2;
    const cell = { left, top, right: left + width - 4, bottom: top + height - 4 };
    const color = colorOf(contest, each);
    pen.rect(cell, i === focus ? { stroke: "accent", width: 2 } : { stroke: "edge" }, 5);
    const [low, high] = axisOf(each).domain;
    const x = (/** @type {number} */ at) => left + 3 + ((at - low) / (high - low)) * (width - 10);
    const y = (/** @type {number} */ gain) =>
      cell.bottom - 3 - (gain / (best?.gain || 1)) * (height - 24);
    const trace = (/** @type {CanvasPath} */ path) =>
      each.x.forEach((at, j) => {
        if (each.groupings || each.x.length === 1) path.moveTo(x(at), y(0) + 1);
        path.lineTo(x(at), y(each.gain[j]));
      });
    pen.shape(trace, { stroke: color, width: each.groupings ? 2.5 : 1.3 });
    const type = color === "train" ? { color: "muted", weight: 400 } : { color, weight: 650 };
    pen.text(each.name, left + 4, top + 8, { ...type, maxWidth: width - 10 });
    return cell;
  });
  const indexAt = (/** @type {Point} */ at) => cells.findIndex((cell) => contains(cell, at));
  return {
    cursor: (at) => (indexAt(at) < 0 ? null : "pointer"),
    tip(at) {
      const each = curves[indexAt(at)];
      if (!each) return null;
      const line = each.best === null ? "has no cut here" : `gains ${number(each.best, 4)} at best`;
      return { at, title: each.name, lines: [line] };
    },
    tap(at) {
      if (indexAt(at) >= 0) choose(indexAt(at));
      return indexAt(at) >= 0;
    },
  };
}
