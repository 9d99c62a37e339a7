/** The importance lab's four panels. */

import { html } from "lit";
import { extent } from "../../widgets/axes.js";
import { barsFigure } from "../../widgets/bars.js";
import { count, fixed, number, percent, whole } from "../../widgets/format.js";
import { curve, dots } from "../../widgets/marks.js";
import { paletteOf } from "../../widgets/palette.js";
import { plot } from "../../widgets/plot.js";
import { subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";
import { linkingOf } from "../kit/linking.js";
import { leaders, scoreName } from "./reading.js";

/**
 * @import { View } from "../importance.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { Bar } from "../../widgets/bars.js"
 * @import { Measure } from "./reading.js"
 */

/** @param {View} view @returns {Panel[]} */
export const panels = (view) => [
  impurityPanel(view),
  permutationPanel(view),
  dependencePanel(view),
  treePanel(view),
];

/**
 * Return one measure as bars that choose the predictor for partial dependence.
 * @param {View} view @param {Measure | null} measure null while it is unknown
 * @param {{ title: string, format?: (value: number) => string }} axis
 * @param {(place: number) => Partial<Bar>} more
 */
function measureFigure({ result: { bars }, set }, measure, axis, more) {
  const { names, selected, noise, original, copy } = bars;
  const top = measure && leaders(measure, 3).map((i) => `${names[i]} ${more(i).text}`);
  return barsFigure({
    ...axis,
    description: `${axis.title}, for each predictor. ${top ? `Highest: ${top.join(", ")}` : "Not measured"}.`,
    bars: names.map((name, i) => ({
      name,
      value: measure?.value[i] ?? 0,
      before: i === original ? measure?.before?.[i] : undefined,
      ...more(i),
      ...(i === noise || i === copy ? { color: "series-3" } : {}),
    })),
    selected,
    onSelect: (i) => set({ predictor: names[i] }),
  });
}

const SHARE = { title: "Share of the impurity removed", format: percent };

/** Room for each bar on a phone, in em. @param {View} view */
const heightOf = ({ result }) => Math.max(9, 4 + 1.5 * result.bars.names.length);

/** @param {View} view @returns {Panel} */
function impurityPanel(view) {
  const { impurity, names, total, copy } = view.result.bars;
  const trees = count(view.result.nTrees, "tree");
  const isPreview = view.result.nTrees < view.settings.size;
  const some = names.length < total ? `${names.length} of ${whole(total)}` : trees;
  return {
    id: "impurity",
    title: "Impurity importance",
    note: isPreview ? `First ${trees}` : copy === null ? some : "Dashed: before",
    height: heightOf(view),
    figure: measureFigure(view, impurity, SHARE, (i) => ({
      text: percent(impurity.value[i], 1),
    })),
  };
}

/** @param {View} view @returns {Panel} */
function permutationPanel(view) {
  const { falls } = view.result.bars;
  const title = `Fall in ${scoreName(view)} when shuffled`;
  const color = view.result.isOnTest ? "train" : "cv";
  return {
    id: "permutation",
    title: "Permutation importance",
    note: "± 1 SD",
    height: heightOf(view),
    figure: measureFigure(view, falls, { title }, (i) =>
      falls
        ? { low: falls.low[i], high: falls.high[i], text: fixed(falls.value[i], 3), color }
        : { text: "–" },
    ),
  };
}

/** @param {View} view @returns {Panel} */
function dependencePanel({ result: { dependence, bars, scene } }) {
  const name = bars.names[bars.selected];
  const panel = {
    id: "dependence",
    title: "Partial dependence",
    note: "Click a bar to choose",
    height: 16,
  };
  if (!dependence)
    return { ...panel, body: html`<p class="note">${name} is blank in the rows used.</p>` };
  const { axis, x, average, classes, truth } = dependence;
  const isSingle = average.length === 1;
  const title = classes.length
    ? `Probability${isSingle ? ` of ${classes[0]}` : ""}`
    : `Predicted ${scene.response.title}`;
  // Levels have no order, so no line joins them.
  const joining = axis.levels?.length ? { alpha: 0 } : {};
  const series = [
    ...(truth ? [{ y: truth, label: "Truth", color: "truth", dash: [5, 4] }] : []),
    ...average.map((y, i) => ({
      y,
      label: isSingle ? "Forest" : classes[i],
      color: `series-${i}`,
    })),
  ];
  const { isDate } = scene.response;
  const write = classes.length ? number : paletteOf(scene.response).text;
  const ends = series.map(
    ({ label, y }) => `${label} goes from ${write(y[0])} to ${write(y[y.length - 1])}`,
  );
  return {
    ...panel,
    figure: plot({
      description: `${title} against ${name}. ${ends.join(". ")}.`,
      x: axis,
      y: classes.length
        ? { title, domain: [0, 1], format: percent }
        : { title, isDate, domain: extent([...series.map(({ y }) => y), dependence.span]) },
      table: () => ({
        head: [name, ...series.map(({ label }) => label)],
        rows: Array.from(x, (value, i) => [
          axis.levels?.[i] ?? value,
          ...series.map(({ y }) => (isDate ? write(y[i]) : y[i])),
        ]),
      }),
      marks: series.flatMap(({ y, color, ...style }, kind) => [
        curve({ x, y, color, ...style, ...joining }),
        (y !== truth || "alpha" in joining) &&
          dots({
            x,
            y,
            kind,
            radius: "alpha" in joining ? 5 : 2.5,
            [y === truth ? "stroke" : "fill"]: color,
          }),
      ]),
    }),
  };
}

/** @param {View} view @returns {Panel} */
function treePanel(view) {
  const { tree, scene } = view.result;
  return {
    id: "tree",
    title: "One small tree",
    note: "Depth 2, on the same rows",
    height: 15,
    figure: treeFigure({ subtree: subtreeOf(tree), scene, linking: linkingOf(view) }),
  };
}
