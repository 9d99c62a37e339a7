/** Partial dependence on two predictors, as a coloured grid. */

import { html } from "lit";
import { cellOf, extent } from "../../widgets/axes.js";
import { number, percent } from "../../widgets/format.js";
import { contains } from "../../widgets/geometry.js";
import { rampLegend } from "../../widgets/legend.js";
import { paletteOf } from "../../widgets/palette.js";
import { plot } from "../../widgets/plot.js";
import { predictorPicker } from "../kit/predictor-picker.js";

/**
 * @import { Axis } from "#generated/kit.js"
 * @import { Dependence, Surface, View } from "#generated/labs/importance.js"
 */

/**
 * Return where each cell along an axis starts, and where the last ends.
 * @param {Axis} axis
 * @param {Float64Array} centres
 */
const edgesOf = ({ domain: [low, high] }, centres) => [
  low,
  ...centres.slice(1).map((centre, i) => (centre + centres[i]) / 2),
  high,
];

/**
 * Return the figure, legend and picker of the dependence panel, when it shows two predictors.
 * @param {View} view
 * @param {Surface} surface
 * @param {Dependence} dependence
 */
export function surfaceParts({ result: { scene, names }, set }, surface, { classes, span }) {
  const { across, up, x, y, value } = surface;
  const title = classes.length ? `Probability of ${classes[0]}` : scene.response.title;
  /** @type {[number, number]} */
  const domain = classes.length ? [0, 1] : extent([value, span]);
  const { point, ends, text } = paletteOf({ ...scene.response, classes: null, domain });
  const write = classes.length ? (/** @type {number} */ share) => percent(share) : text;
  const [xEdges, yEdges] = [edgesOf(across, x), edgesOf(up, y)];
  const cells = Array.from(value, (mean, i) => ({
    mean,
    column: i % x.length,
    row: Math.floor(i / x.length),
  }));
  const placeText = (/** @type {Axis} */ axis, /** @type {number} */ at) => {
    const place = cellOf(axis, at);
    return `${axis.name} ${typeof place === "number" ? number(place) : place}`;
  };

  /** @type {import("../../widgets/plot.js").Mark} */
  const grid = {
    draw({ pen, x: toX, y: toY }) {
      const boxes = cells.map(({ column, row }) => ({
        left: toX(xEdges[column]),
        right: toX(xEdges[column + 1]) + 0.5,
        top: toY(yEdges[row + 1]) - 0.5,
        bottom: toY(yEdges[row]),
      }));
      for (const [i, box] of boxes.entries()) pen.rect(box, { fill: point(value[i]) });
      return {
        tip(at) {
          const cell = cells[boxes.findIndex((box) => contains(box, at))];
          const lines = cell && [placeText(across, x[cell.column]), placeText(up, y[cell.row])];
          return cell && { at, title: write(cell.mean), lines };
        },
      };
    },
  };
  const [lowest, highest] = [Math.min(...value), Math.max(...value)].map((end) => write(end));
  const others = names.filter((name) => name !== across.name);
  const colorOf = (/** @type {number} */ share) =>
    point(domain[0] + share * (domain[1] - domain[0]));
  return {
    body: html`<div class="head row">
      ${predictorPicker("second", "Up", others, up.name, (second) => set({ second }))}
      <span class="note">${rampLegend(title, classes.length ? ["0%", "100%"] : ends(), colorOf)}</span></div>`,
    figure: plot({
      description: `${title} against ${across.name} and ${up.name}, from ${lowest} to ${highest}.`,
      x: across,
      y: up,
      margins: { grid: false },
      marks: [grid],
      table: () => ({
        head: [across.name, up.name, title],
        rows: cells.map(({ mean, column, row }) => [
          cellOf(across, x[column]),
          cellOf(up, y[row]),
          scene.response.isDate ? write(mean) : mean,
        ]),
      }),
    }),
  };
}
