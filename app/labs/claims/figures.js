/** The picture of each claim's finding. */

import { extent } from "../../widgets/axes.js";
import { barsFigure } from "../../widgets/bars.js";
import { horizontalLine, span } from "../../widgets/guides.js";
import { histogram } from "../../widgets/histogram.js";
import { curve, dots } from "../../widgets/marks.js";
import { partition, regionPointer, regions } from "../../widgets/partition.js";
import { plot } from "../../widgets/plot.js";
import { points } from "../../widgets/points.js";
import { leafTable, subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";

/**
 * @import { Finding, Partition } from "#generated/labs/claims.js"
 * @typedef {(finding: Finding, summary: string) => import("../../widgets/figure.js").Figure} Draw
 *
 * @typedef {object} Extras
 * @property {string} [dotted] the curve that is drawn as dots
 * @property {[string, string]} [line] a horizontal line's label, and the number that it marks
 * @property {[number, string]} [top] of the plot, as a multiple of a number
 */

const LEAVES = { title: "Leaves", whole: true };
const BEYOND = { title: "x (shaded: beyond the data)" };
const TREES = { title: "Trees", log: true };
const AVERAGED = { title: "Trees averaged", log: true };

/** @param {Partition["tree"]} tree */
const rightHandLeaf = ({ right }) => right[right[0]];

/** By the claim's id. @type {Record<string, Draw>} */
export const FIGURES = {
  region: regionsFigure(rightHandLeaf),
  squares: curves({ title: "Cut at x" }, "Score", ["series-0", "series-3"]),
  shapes: regionsFigure(() => null),
  "error-rate": bars(
    "Score (lower is better)",
    ["series-3", "series-3", "series-0", "series-0"],
    ["Error, mixed", "Error, pure", "Gini, mixed", "Gini, pure"],
  ),
  pruning: curves({ title: "Leaves", log: true }, "Mean squared error", ["cv", "test"], {
    top: [4, "Test error, full tree"],
  }),
  "what-matters": bars("Mean squared error (the forest's out of bag)", ["train", "cv"]),
  lines: bars("Test error", ["series-0", "series-1", "truth"]),
  "learning-rate": curves({ title: "Rounds", log: true }, "Test error", ["series-3", "series-0"]),
  "more-trees": curves(TREES, "Test error", ["test"], {
    line: ["Lowest", "Lowest test error"],
    top: [2.5, "Lowest test error"],
  }),
  forests: curves(TREES, "Test error", ["series-2", "series-4"], { top: [1.8, "Bagging"] }),
  "out-of-bag": curves(TREES, "Mean squared error", ["cv", "test"]),
  thresholds: thresholdsFigure,
  greedy: curves(LEAVES, "Sum of squared residuals", ["train", "series-0"]),
  bias: curves(AVERAGED, "Variance, or bias²", ["series-0", "series-3"]),
  floor: curves(AVERAGED, "Variance (dots: measured)", ["series-0", "ink"], {
    dotted: "Measured",
    line: ["Floor", "The floor ρσ²"],
  }),
  extrapolation: curves(BEYOND, "y", ["train", "truth", "series-3"], {
    dotted: "Points",
  }),
  accuracy: bars("Accuracy on the test rows", ["series-0", "train"]),
  "best-score": bars("The winners' mean error rate", ["cv", "test"], ["By CV", "On new rows"]),
  chances: curves({ title: "Probability given" }, "Share that came true", ["train", "test"]),
  cause: bars(
    "Rise in the share of days with a rescue",
    ["series-3", "series-0"],
    ["High sales", "High sales, equal heat"],
  ),
};

/**
 * @param {Omit<import("../../widgets/axes.js").Axis, "domain">} across
 * @param {string} up
 * @param {string[]} colors
 * @param {Extras} extras
 * @returns {Draw}
 */
function curves(across, up, colors, { dotted, line, top } = {}) {
  return ({ curves, numbers }, summary) => {
    const xs = Object.values(curves).flatMap(([x]) => [...x]);
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const ys = Object.values(curves).map(([, y]) => y);
    const [low, high] = extent(ys, { fromZero: true });
    const marks = Object.entries(curves).map(([label, [x, y]], i) =>
      label === dotted
        ? dots({ x, y, fill: colors[i], radius: 2.5, alpha: 0.6 })
        : curve({ label, x, y, color: colors[i] }),
    );
    return plot({
      description: `${up} against ${across.title}. ${summary}`,
      x: { ...across, domain: [left, right] },
      y: { title: up, domain: [low, top ? Math.min(high, top[0] * numbers[top[1]]) : high] },
      marks: [
        across === BEYOND &&
          span({ from: Math.max(...curves.Points[0]), to: right, color: "train" }),
        line && horizontalLine({ label: line[0], y: numbers[line[1]], color: "muted" }),
        ...marks,
      ],
    });
  };
}

/**
 * Draw the last few numbers, one for each colour.
 * @param {string} title
 * @param {string[]} colors
 * @param {string[]} names in place of their labels
 * @returns {Draw}
 */
function bars(title, colors, names = []) {
  return ({ numbers }, summary) => {
    const bars = Object.entries(numbers)
      .slice(-colors.length)
      .map(([label, value], i) => ({ name: names[i] ?? label, value, color: colors[i] }));
    return barsFigure({ title, bars, description: `${title}. ${summary}` });
  };
}

/** @type {Draw} */
function thresholdsFigure({ curves }, summary) {
  const [[label, [x, y]]] = Object.entries(curves);
  const bins = { from: x.slice(0, -1), to: x.slice(1), count: y };
  return plot({
    description: `Resamples by first threshold on ${label}. ${summary}`,
    x: { title: `First threshold on ${label}`, domain: [x[0], x[y.length]] },
    y: { title: "Resamples", domain: extent([y], { fromZero: true }), whole: true },
    marks: [histogram({ bins, color: "series-0" })],
  });
}

/**
 * @param {(tree: Partition["tree"]) => number | null} outlined
 * @returns {Draw}
 */
function regionsFigure(outlined) {
  return (finding, description) => {
    const { scene, tree } = /** @type {Partition} */ (finding.partition);
    const subtree = subtreeOf(tree);
    const outline = regionPointer(scene, subtree, { selected: outlined(tree) });
    const marks = [regions(scene, subtree), outline, points({ scene })];
    return partition(scene, { description, marks, table: () => leafTable(subtree, scene) });
  };
}

/** @param {Partition} exhibit */
export function exhibitFigure({ scene, tree }) {
  const subtree = subtreeOf(tree);
  const figure = treeFigure({ subtree, scene, linking: { selected: rightHandLeaf(tree) } });
  const splits = subtree.splits.map((node) => tree.condition[tree.left[node]]);
  const description = `${figure.description} Rows go left on yes. Down the right side: ${splits.join(", then ")}.`;
  return { ...figure, description, keys: undefined };
}
