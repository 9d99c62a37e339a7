/** What a student's code returned, as marks on the data's plane. */

import { number } from "../../widgets/format.js";
import { clamp } from "../../widgets/geometry.js";
import { caption } from "../../widgets/guides.js";
import { paletteOf } from "../../widgets/palette.js";
import { boxAt } from "../../widgets/partition.js";

/**
 * @import { Scene, TreePicture } from "#generated/kit.js"
 * @import { Cuts, Surface } from "#generated/labs/code.js"
 * @import { Mark } from "../../widgets/plot.js"
 */

/**
 * The two sides of a cut, each with its mean and every point's distance from it.
 * @param {Scene} scene
 * @param {Cuts} cuts
 * @param {number} cut
 * @returns {Mark}
 */
export function sides({ points }, { thresholds, leftMean, rightMean }, cut) {
  const means = [leftMean[cut], rightMean[cut]];
  return {
    draw({ pen, area, x, y }) {
      const edges = [area.left, clamp(x(thresholds[cut]), area.left, area.right), area.right];
      means.forEach((mean, side) => {
        const [left, right] = edges.slice(side);
        pen.line(left, y(mean), right, y(mean), { stroke: "cv", width: 2.5 });
      });
      points.x.forEach((across, row) => {
        const mean = means[Number(across >= thresholds[cut])];
        pen.line(x(across), y(points.y[row]), x(across), y(mean), {
          stroke: "train",
        });
      });
    },
  };
}

/**
 * The number that the code gives each side of a cut.
 * @param {Scene} scene
 * @param {Cuts} cuts
 * @param {number} cut
 */
export const sideCaptions = ({ x, y }, { thresholds, left, right }, cut) =>
  [left, right].map((sums, side) =>
    caption({
      x: (x.domain[side] + thresholds[cut]) / 2,
      y: y.domain[1],
      dy: 11,
      text: number(sums[cut]),
    }),
  );

/**
 * The code's threshold, named at its top. One beyond the data stays at the edge.
 * @param {number} value
 * @param {string} text
 * @returns {Mark}
 */
export const threshold = (value, text) => ({
  overflows: true,
  draw(stage) {
    const { pen, area, x, y } = stage;
    const at = clamp(x(value), area.left, area.right);
    pen.line(at, area.top + 17, at, area.bottom, { stroke: "accent", width: 2.5 });
    caption({ x: x.invert(at), y: y.domain()[1], text, color: "accent" }).draw(stage);
  },
});

/**
 * The code's prediction in each cell of a grid; with one predictor, as a line too.
 * @param {Scene} scene
 * @param {Surface} surface
 * @returns {Mark}
 */
export function cells(scene, { cells, value }) {
  return {
    draw(stage) {
      const { pen, y } = stage;
      const { area } = paletteOf(scene.response);
      value.forEach((prediction, i) => {
        const box = boxAt(stage, cells, i);
        pen.rect(box, { fill: area(prediction), stroke: area(prediction), width: 1 }); // no seams
        if (scene.y.column < 0)
          pen.line(box.left, y(prediction), box.right, y(prediction), {
            stroke: "on-data",
            width: 2.5,
          });
      });
    },
  };
}

/**
 * The outline of one node's region.
 * @param {TreePicture} tree
 * @param {number} node
 * @param {string} color
 * @returns {Mark}
 */
export const outlined = ({ regions }, node, color) => ({
  overflows: true,
  draw(stage) {
    const i = regions.node.indexOf(node);
    if (i >= 0) stage.pen.rect(boxAt(stage, regions, i), { stroke: color, width: 3 });
  },
});
