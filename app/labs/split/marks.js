/** The first lab's own marks: residuals as stalks, predictions as lines or bands, and the winning gap. */

import { clamp } from "../../widgets/geometry.js";
import { paletteOf } from "../../widgets/palette.js";

/**
 * @import { Scene } from "#generated/kit.js"
 * @import { Cuts } from "#generated/labs/split.js"
 * @import { Pen } from "../../widgets/pen.js"
 * @import { Mark } from "../../widgets/plot.js"
 * @import { Node, Shown } from "./shown.js"
 */

const MAX_STALKS = 600;
const MAX_RULED_BANDS = 30;
const LABEL = { weight: 650 };

/**
 * @param {Scene} scene
 * @param {Node[]} leaves
 * @param {number | null} threshold
 * @returns {Mark}
 */
export function residuals({ points }, leaves, threshold) {
  const n = points.x.length;
  return {
    draw({ pen, x, y }) {
      const trace = (/** @type {CanvasPath} */ path) => {
        for (let row = 0; row < n; row += Math.ceil(n / MAX_STALKS)) {
          if (Number.isNaN(points.x[row])) continue;
          const side = threshold !== null && points.x[row] >= threshold ? 1 : 0;
          path.moveTo(x(points.x[row]), y(points.y[row]));
          path.lineTo(x(points.x[row]), y(leaves[side].value));
        }
      };
      pen.shape(trace, { stroke: "train", ...(n < 40 ? { width: 1.5 } : { alpha: 0.4 }) });
    },
  };
}

/**
 * @param {Shown} shown
 * @param {number | null} threshold
 * @returns {Mark}
 */
export function predictions({ leaves, centre, prediction }, threshold) {
  return {
    overflows: true,
    draw({ pen, area, x, y }) {
      const edges = [area.left, threshold === null ? area.right : x(threshold), area.right];
      leaves.forEach((leaf, side) => {
        const { value } = leaf;
        pen.line(edges[side], y(value), edges[side + 1], y(value), { stroke: "ink", width: 2 });
        // Each label is at its line's outer end, on the side of it that faces the other line.
        const text = `${centre} ${prediction(leaf)}`;
        const isAbove = value <= (leaves[1 - side]?.value ?? value);
        const offset = clamp((area.bottom - area.top) / 12, 23, 28);
        const height = clamp(
          y(value) + (isAbove ? -offset : offset),
          area.top + 6,
          area.bottom - 8,
        );
        drawLabel(pen, text, side ? area.right : area.left, height, side);
      });
    },
  };
}

/**
 * A band for each class, with each leaf's own tinted and outlined.
 * @param {Scene} scene
 * @param {Node[]} leaves
 * @param {number | null} threshold
 * @returns {Mark}
 */
export function bands({ response }, leaves, threshold) {
  const n = response.classes?.length ?? 0;
  return {
    draw({ pen, area, x, y }) {
      for (let band = 0; n <= MAX_RULED_BANDS && band <= n; band++)
        pen.line(area.left, y(band - 0.5), area.right, y(band - 0.5), { stroke: "grid" });
      const edges = [area.left, threshold === null ? area.right : x(threshold), area.right];
      leaves.forEach(({ value }, side) => {
        const [left, right] = edges.slice(side);
        const box = { left, right, top: y(value + 0.5), bottom: y(value - 0.5) };
        pen.rect(box, { fill: paletteOf(response).point(value), alpha: 0.16 });
        pen.rect(box, { stroke: "ink", width: 1.5 });
      });
    },
  };
}

/**
 * Name each leaf's class at the outer end of its band's top edge.
 * @param {Shown} shown
 * @returns {Mark}
 */
export function bandLabels({ leaves, prediction }) {
  return {
    overflows: true,
    draw({ pen, area, y }) {
      const type = { ...LABEL, maxWidth: (area.right - area.left) / leaves.length - 8 };
      leaves.forEach((leaf, side) => {
        const full = `predicts ${prediction(leaf)}`;
        const text = pen.fit(full, type) === full ? full : pen.fit(prediction(leaf), type);
        drawLabel(pen, text, side ? area.right - 4 : area.left + 4, y(leaf.value + 0.5), side);
      });
    },
  };
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number} end its outer end
 * @param {number} height
 * @param {number} side 1 for the right leaf
 */
function drawLabel(pen, text, end, height, side) {
  const width = pen.measure(text, LABEL) + 8;
  const left = side ? end - width : end;
  const plate = { left, right: left + width, top: height - 8, bottom: height + 8 };
  pen.rect(plate, { fill: "card", alpha: 0.85 }, 4);
  pen.text(text, left + 4, height, LABEL);
}

/**
 * Name the winning gap beside it, clear of the curve.
 * @param {Cuts} cuts
 * @param {Shown} shown
 * @param {number} unsplit
 * @returns {Mark}
 */
export function gapLabel({ low, high, best, gainShare }, { gap }, unsplit) {
  return {
    draw({ pen, area, x, y }) {
      const text = `Best: ${gap(best)}`;
      const type = { ...LABEL, color: "good", halo: true };
      const width = pen.measure(text, type);
      const after = x(high[best]) + 8;
      const left = after + width < area.right ? after : x(low[best]) - 8 - width;
      const height = gainShare[best] > 0.75 ? y(unsplit) + 12 : area.bottom - 9;
      pen.text(text, Math.max(left, area.left), height, type);
    },
  };
}
