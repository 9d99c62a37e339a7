/** The search: CV error as a curve over one setting, or as a grid over two. */

import { extent } from "../../widgets/axes.js";
import { ARROWS, clamp, contains } from "../../widgets/geometry.js";
import { horizontalLine } from "../../widgets/guides.js";
import { band, dots } from "../../widgets/marks.js";
import { spreadColor } from "../../widgets/palette.js";
import { plot } from "../../widgets/plot.js";
import { errorPanel } from "../kit/error-panel.js";
import { metricOf } from "../kit/metrics.js";
import { axisOf, cellName, choose, chosenCell } from "./choice.js";

/**
 * @import { Varied, View } from "#generated/labs/tune.js"
 * @import { Point } from "../../widgets/geometry.js"
 */

/** @param {View} view */
export function searchPanel(view) {
  const { up } = view.result;
  return up ? gridPanel(view, up) : curvePanel(view);
}

/**
 * @param {View} view
 * @param {number} cell
 */
function tipOf(view, cell) {
  const { cv, se, train, test } = view.result.errors;
  const { text } = metricOf(view);
  const lines = [
    `CV ${text(cv[cell])} ± ${text(se[cell], 2)}`,
    `training ${text(train[cell])}${test ? ` · test ${text(test[cell])}` : ""}`,
  ];
  return {
    title: cellName(view.result, cell),
    lines: Number.isNaN(cv[cell]) ? ["Not measured yet"] : lines,
  };
}

/** @param {View} view */
function summary(view) {
  const { winner, cv } = view.result.errors;
  const { title, lines } = tipOf(view, chosenCell(view));
  const lowest =
    winner === null
      ? `${view.facts.n_measured} of ${cv.length} are measured`
      : `It is lowest at ${cellName(view.result, winner)}`;
  return `Cross-validated error. ${lowest}. Chosen: ${title}; ${lines.join("; ")}.`;
}

/** @param {View} view */
function tableOf(view) {
  const { across, up, errors } = view.result;
  const { train, cv, se, test } = errors;
  const width = across.labels.length;
  return {
    head: [across.title, ...(up ? [up.title] : []), "Training", "CV", "Standard error"].concat(
      test ? ["Test"] : [],
    ),
    rows: Array.from(cv, (error, cell) => [
      across.labels[cell % width],
      ...(up ? [up.labels[Math.floor(cell / width)]] : []),
      ...[train[cell], error, se[cell], ...(test ? [test[cell]] : [])],
    ]),
  };
}

/** @param {View} view */
function curvePanel(view) {
  const { across, errors, guessing, nFolds } = view.result;
  const { train, cv, se, test, winner } = errors;
  const [x, cell, metric] = [axisOf(across), chosenCell(view), metricOf(view)];
  const [low, high] = [-1, 1].map((side) => cv.map((error, i) => error + side * se[i]));
  const domain = extent([high, train, test, view.dataset.isClasses ? [guessing] : null], {
    fromZero: true,
  });
  return errorPanel({
    id: "search",
    title: `Error against ${view.facts.varied}`,
    tab: "Search",
    note: "Large dot: lowest CV error · Band: ± 1 standard error",
    height: 18,
    description: summary(view),
    x,
    y: { ...metric.axis, domain },
    table: () => tableOf(view),
    under: [
      guessing <= domain[1] && horizontalLine({ y: guessing, color: "muted", label: "Guessing" }),
      band({ x: x.values, low, high, color: "cv" }),
    ],
    curves: [
      { y: train, color: "train", label: "Training", hasDots: true },
      { y: test, color: "test", label: "Test", width: 1.5, hasDots: true },
      { y: cv, color: "cv", label: `${nFolds}-fold CV`, hasDots: true },
    ],
    over: [
      winner !== null &&
        dots({ x: [winner], y: [cv[winner]], fill: "cv", stroke: "card", radius: 5.5 }),
    ],
    line: {
      index: cell,
      y: cv[cell],
      label: `${cellName(view.result, cell)} · CV ${metric.text(cv[cell])}`,
      tip: (i) => tipOf(view, i),
      onMove: (i, isFinal) => choose(view, i, isFinal),
    },
  });
}

/**
 * @param {View} view
 * @param {Varied} up
 */
function gridPanel(view, up) {
  const { across, nFolds } = view.result;
  return {
    id: "search",
    title: `${metricOf(view).title}, by ${nFolds}-fold CV`,
    tab: "Search",
    note: "Darker is better · ★ Lowest",
    height: 26,
    figure: plot({
      description: summary(view),
      keys: "The arrows choose a cell.",
      x: axisOf(across),
      y: axisOf(up),
      margins: { grid: false, top: 4, right: 4 },
      table: () => tableOf(view),
      marks: [cells(view, across.labels.length, up.labels.length)],
    }),
  };
}

/**
 * The grid's cells, shaded by their place in the ranking, since a few bad ones dwarf the rest.
 * @param {View} view
 * @param {number} width
 * @param {number} height
 * @returns {import("../../widgets/plot.js").Mark}
 */
function cells(view, width, height) {
  const { cv, winner } = view.result.errors;
  const [chosen, metric] = [chosenCell(view), metricOf(view)];
  const measured = cv.filter(Number.isFinite);
  const shares = cv.map((own) => measured.filter((other) => other > own).length / measured.length);
  return {
    overflows: true,
    draw({ pen, x, y, area }) {
      const centreOf = (/** @type {number} */ cell) => ({
        x: x(cell % width),
        y: y(Math.floor(cell / width)),
      });
      const half = { x: (x(1) - x(0)) / 2 - 1, y: (y(0) - y(1)) / 2 - 1 };
      const boxOf = (/** @type {number} */ cell) => {
        const at = centreOf(cell);
        return {
          left: at.x - half.x,
          right: at.x + half.x,
          top: at.y - half.y,
          bottom: at.y + half.y,
        };
      };
      const fits = (/** @type {string[]} */ texts) =>
        half.y > 6.5 && texts.every((text) => pen.measure(text) < 2 * half.x - 1);
      const full = Array.from(cv, (error) => metric.text(error));
      const brief = Array.from(cv, (error) => metric.text(error, 2).replace(/^0\.|%$/, short));
      const texts = [full, brief].find(fits);
      cv.forEach((error, cell) => {
        pen.rect(boxOf(cell), { stroke: "grid" }, 3);
        if (Number.isNaN(error)) return;
        const share = shares[cell] ** 2;
        pen.rect(boxOf(cell), { fill: spreadColor(0.08 + 0.92 * share) }, 3);
        const type = { color: share > 0.68 ? "#ffffff" : "on-data", align: CENTRE };
        const [at, hasTwoLines] = [centreOf(cell), half.y > 15];
        const lines = cell !== winner ? [texts?.[cell]] : ["★", hasTwoLines && texts?.[cell]];
        lines
          .filter((line) => typeof line === "string")
          .forEach((line, i, all) => {
            pen.text(line, at.x, at.y + 14 * (i - (all.length - 1) / 2), type);
          });
      });
      pen.rect(boxOf(chosen), { stroke: "accent", width: 3 }, 3);

      const cellAt = (/** @type {Point} */ at) =>
        clamp(Math.round(y.invert(at.y)), 0, height - 1) * width +
        clamp(Math.round(x.invert(at.x)), 0, width - 1);
      return {
        cursor: (at) => (contains(area, at) ? "pointer" : null),
        tip: (at) => (contains(area, at) ? { at, ...tipOf(view, cellAt(at)) } : null),
        focusTip: { at: centreOf(chosen), ...tipOf(view, chosen) },
        tap(at) {
          if (contains(area, at)) choose(view, cellAt(at));
          return contains(area, at);
        },
        key(key) {
          if (!(key in ARROWS)) return false;
          const [right, up] = ARROWS[key];
          const column = clamp((chosen % width) + right, 0, width - 1);
          const row = clamp(Math.floor(chosen / width) + up, 0, height - 1);
          choose(view, row * width + column);
          return true;
        },
      };
    },
  };
}

const CENTRE = /** @type {const} */ ("center");

/** In a narrow cell, 0.25 becomes .25 and 25.0% becomes 25.0. @param {string} part */
const short = (part) => (part === "%" ? "" : ".");
