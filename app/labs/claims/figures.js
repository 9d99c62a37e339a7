/** The small pictures that experiments send, as figures. `sketches.py` makes them. */

import { extent } from "../../widgets/axes.js";
import { barsFigure } from "../../widgets/bars.js";
import { level, span } from "../../widgets/guides.js";
import { histogram } from "../../widgets/histogram.js";
import { curve, dots } from "../../widgets/marks.js";
import { partition, regionPointer, regions } from "../../widgets/partition.js";
import { plot } from "../../widgets/plot.js";
import { points } from "../../widgets/points.js";
import { leafTable, subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";

/**
 * @import { Axis } from "../../widgets/axes.js"
 * @import { Figure } from "../../widgets/figure.js"
 *
 * @typedef {{ label: string, color: string, style: "line" | "dots" | "level", x: Float64Array, y: Float64Array }} Series
 * @typedef {{ kind: "curves", x: Omit<Axis, "domain">, y: Omit<Axis, "domain"> & { top: number | null },
 *   series: Series[], shaded: [number, number] | null }} Curves
 * @typedef {{ kind: "bars", title: string, bars: import("../../widgets/bars.js").Bar[] }} Bars
 * @typedef {{ kind: "histogram", x: Axis, bins: import("../../widgets/histogram.js").Bins }} Histogram
 * @typedef {{ kind: "partition" | "tree", scene: import("../../widgets/partition.js").Scene,
 *   tree: import("../../widgets/subtree.js").TreePicture, marked: number | null }} Tree
 * @typedef {Curves | Bars | Histogram | Tree} Sketch
 */

/** @param {Sketch} sketch @param {string} said its numbers, in words @returns {Figure} */
export function figureOf(sketch, said = "") {
  if (sketch.kind === "curves") return curvesFigure(sketch, said);
  if (sketch.kind === "bars")
    return barsFigure({ ...sketch, description: `${sketch.title}. ${said}` });
  if (sketch.kind !== "histogram") return treeOrPartition(sketch, said);
  return plot({
    description: `Resamples by ${sketch.x.title}. ${said}`,
    x: sketch.x,
    y: { title: "Resamples", domain: extent([sketch.bins.count], { fromZero: true }), whole: true },
    marks: [histogram({ bins: sketch.bins, color: "series-0" })],
  });
}

/** @param {Series} series */
function markOf({ style, ...series }) {
  if (style === "dots") return dots({ ...series, fill: series.color, radius: 2.5, alpha: 0.6 });
  return style === "level" ? level({ ...series, y: series.y[0] }) : curve(series);
}

/** @param {Curves} sketch @param {string} said */
function curvesFigure({ x, y, series, shaded }, said) {
  const xs = series.flatMap((each) => [...each.x]);
  const [low, high] = extent(
    series.map((each) => each.y),
    { fromZero: true },
  );
  return plot({
    description: `${y.title} against ${x.title}. ${said}`,
    x: { ...x, domain: [Math.min(...xs), Math.max(...xs)] },
    y: { ...y, domain: [low, Math.min(high, y.top ?? high)] },
    marks: [
      shaded && span({ from: shaded[0], to: shaded[1], color: "train" }),
      ...series.map(markOf),
    ],
  });
}

/** @param {Tree} sketch @param {string} said */
function treeOrPartition({ kind, scene, tree, marked }, said) {
  const [subtree, linking] = [subtreeOf(tree), { selected: marked }];
  if (kind === "tree") {
    const figure = treeFigure({ subtree, scene, linking });
    const splits = subtree.splits.map((node) => tree.condition[tree.left[node]]);
    const description = `${figure.description} Rows go left on yes. Down the right side: ${splits.join(", then ")}.`;
    return { ...figure, description, keys: undefined };
  }
  return partition(scene, {
    description: said,
    table: () => leafTable(subtree, scene),
    marks: [regions(scene, subtree), regionPointer(scene, subtree, linking), points({ scene })],
  });
}
