/** What histogram boosting changes: where it may cut, and what that costs and saves. */

import { barsFigure } from "../../widgets/bars.js";
import { count, number, percent, whole } from "../../widgets/format.js";

/** @import { BinEdges, ExactComparison, View } from "#generated/labs/boost.js" */

/** Borders that are closer than this on average would only tint the picture. */
const MIN_PIXELS_APART = 6;

/**
 * The borders between bins, as faint lines.
 * @param {BinEdges} edges
 * @returns {import("../../widgets/plot.js").Mark}
 */
export const binBorders = (edges) => ({
  draw({ pen, area: { left, right, top, bottom }, x, y }) {
    const style = { stroke: "muted", width: 1, alpha: 0.55, dash: [2, 3] };
    if (edges.x.length * MIN_PIXELS_APART < right - left)
      for (const edge of edges.x) pen.line(x(edge), top, x(edge), bottom, style);
    if (edges.y.length * MIN_PIXELS_APART < bottom - top)
      for (const edge of edges.y) pen.line(left, y(edge), right, y(edge), style);
  },
});

/** @param {number} seconds */
const milliseconds = (seconds) => `${whole(Math.round(1000 * seconds))} ms`;

/**
 * @param {View} view
 * @param {ExactComparison} comparison
 */
export function exactPanel({ result }, { histogram, exact, round }) {
  /** @type {(name: string, key: keyof typeof exact, write: (value: number) => string) => import("../../widgets/bars.js").Bar & { text: string }} */
  const bar = (name, key, write) => ({
    name,
    value: exact[key] ? histogram[key] / exact[key] : 1,
    before: 1,
    text: `${write(histogram[key])} vs ${write(exact[key])}`,
  });
  const bars = [
    bar("Cuts", "cuts", whole),
    bar("Time", "seconds", milliseconds),
    {
      ...bar(`${result.curves.test ? "Test" : "Training"} ${result.lossName}`, "loss", number),
      color: "test",
    },
  ];
  return {
    id: "exact",
    title: "Bins against every cut",
    tab: "Against every cut",
    note: `After ${count(round, "round")}`,
    height: 17,
    figure: barsFigure({
      description: `Histogram boosting against exact boosting. ${bars.map(({ name, text }) => `${name}: ${text}.`).join(" ")}`,
      title: "Share of exact boosting's",
      format: (share) => percent(share),
      bars,
    }),
  };
}
