/** Counts in bins, as a mark. The bins come ready counted. */

import { contains, nearestIndex } from "./geometry.js";

/** @typedef {Record<"from" | "to" | "count", ArrayLike<number>>} Bins Empty ones may be left out. */

const REACH = 8;

/**
 * @param {{ bins: Bins, color: string, tip?: (bin: number) => { title: string, lines?: string[] } }} options
 * @returns {import("./plot.js").Mark}
 */
export function histogram({ bins: { from, to, count }, color, tip }) {
  return {
    table: () => ({
      head: ["x", "y"],
      rows: Array.from(count, (n, i) => [(from[i] + to[i]) / 2, n]),
    }),
    draw({ pen, area, x, y }) {
      const bars = Array.from(count, (n, i) => ({
        left: x(from[i]),
        right: Math.max(x(to[i]) - 0.5, x(from[i]) + 1.5),
        top: Math.min(y(n), area.bottom - (n ? 1.5 : 0)), // a count of one still shows
        bottom: area.bottom,
      }));
      for (const bar of bars) pen.rect(bar, { fill: color });
      return {
        tip(at) {
          const bin = nearestIndex(
            bars,
            (bar) => Math.max(bar.left - at.x, at.x - bar.right),
            REACH,
          );
          return tip && bin >= 0 && contains(area, at) ? { at, ...tip(bin) } : null;
        },
      };
    },
  };
}
