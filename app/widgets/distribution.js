/** A small histogram of the values that a split cuts, with the cut and the rows on each side. */

import { format } from "d3-format";
import { count, date } from "./format.js";
import { paletteOf } from "./palette.js";

/** @import { Inset } from "./figure.js" */

const SIZE = { width: 196, height: 68 };
const [PADDING, LINE] = [6, 15];
const MUTED = { color: "muted" };

/**
 * Return the histogram of a split, if it has one.
 * @param {import("./subtree.js").TreePicture} tree
 * @param {number} node
 * @param {import("./partition.js").Scene} scene
 * @returns {Inset | undefined}
 */
export function distributionOf({ distributions, weight, left, right }, node, { response, unit }) {
  const split = distributions?.node.indexOf(node) ?? -1;
  if (!distributions || split < 0) return undefined;
  const { bins, classes, counts, cut, low, high, isDate } = distributions;
  const stacks = Array.from({ length: bins }, (_, bin) => {
    const start = (split * bins + bin) * classes;
    return Array.from(counts.slice(start, start + classes));
  });
  const totals = stacks.map((stack) => stack.reduce((sum, n) => sum + n));
  const [first, last] = [totals.findIndex(Boolean), totals.findLastIndex(Boolean)];
  const tallest = Math.max(...totals);
  const { point } = paletteOf(response);
  const write = (/** @type {number} */ value) => {
    if (Number.isNaN(value)) return "";
    return isDate[split]
      ? date(value)
      : Number.isInteger(value)
        ? `${value}`
        : format(",.3~r")(value);
  };
  return {
    ...SIZE,
    draw(pen, box) {
      pen.rect(box, { fill: "card", stroke: "outline" }, 5);
      const [from, to] = [box.left + PADDING, box.right - PADDING];
      const [top, bottom] = [box.top + LINE + 4, box.bottom - LINE - 1];
      const x = (/** @type {number} */ bin) =>
        from + ((to - from) * (bin - first)) / (last + 1 - first);
      stacks.forEach((stack, bin) => {
        let base = bottom;
        stack.forEach((n, kind) => {
          if (!n) return;
          const height = Math.max(((bottom - top) * n) / tallest, 1);
          const bar = { left: x(bin) + 0.5, right: x(bin + 1) - 0.5, top: base - height };
          pen.rect({ ...bar, bottom: base }, { fill: classes > 1 ? point(kind) : "train" });
          base -= height;
        });
      });
      pen.line(from, bottom, to, bottom, { stroke: "outline" });
      pen.line(x(cut[split]), top - 2, x(cut[split]), bottom + 2, { stroke: "accent", width: 2 });
      /** @type {(y: number, texts: string[], type: import("./pen.js").Type) => void} */
      const atEnds = (y, [start, end], type) => {
        const maxWidth = (to - from) / 2;
        pen.text(start, from, y, { ...type, maxWidth });
        pen.text(end, to, y, { ...type, maxWidth, align: "right" });
      };
      const sides = [left[node], right[node]].map((child) => count(weight[child], unit));
      atEnds(box.top + 10, sides, {});
      const ends = [
        totals[0] ? "blank" : write(low[split]) || "yes",
        totals[bins - 1] ? "blank" : write(high[split]) || "no",
      ];
      atEnds(bottom + 8, ends, MUTED);
    },
  };
}
