/** The importance lab's four panels. */

import { html } from "lit";
import { cellOf, extent } from "../../widgets/axes.js";
import { barsFigure } from "../../widgets/bars.js";
import { fixed, number, percent, whole } from "../../widgets/format.js";
import { curve, dots } from "../../widgets/marks.js";
import { paletteOf } from "../../widgets/palette.js";
import { plot } from "../../widgets/plot.js";
import { subtreeOf } from "../../widgets/subtree.js";
import { linkingOf } from "../kit/linking.js";
import { treePanel } from "../kit/plane-panel.js";
import { surfaceParts } from "./surface.js";

/** @import { Measure, View } from "#generated/labs/importance.js" */

/** @param {View} view */
export const panels = (view) => [
  impurityPanel(view),
  permutationPanel(view),
  dependencePanel(view),
  treePanel(view, {
    id: "tree",
    isTall: true,
    title: "One small tree",
    tab: "Tree",
    note: "Depth 2, on the same rows",
    height: 15,
    subtree: subtreeOf(view.result.tree),
    linking: linkingOf(view),
  }),
];

/**
 * Return one measure as bars that choose the predictor for partial dependence.
 * @param {View} view
 * @param {Measure | null} measure null while it is unknown
 * @param {{ title: string, format?: typeof percent, write: typeof percent, color?: string, domain?: [number, number] }} style
 */
function measureFigure({ result, set }, measure, { write, color, ...axis }) {
  const bars = result.bars.map((column) => {
    const [value, spread] = [measure?.value[column] ?? 0, measure?.spread?.[column]];
    return {
      name: result.names[column],
      value,
      text: measure ? write(value) : "–",
      before: (column === result.original ? measure?.before : null) ?? undefined,
      color: column === result.noise || column === result.copy ? "series-3" : color,
      ...(spread === undefined ? {} : { low: value - spread, high: value + spread }),
    };
  });
  const highest = bars.toSorted((a, b) => b.value - a.value).slice(0, 3);
  const top = highest.map(({ name, text }) => `${name} ${text}`).join(", ");
  return {
    height: Math.min(7 + 1.4 * bars.length, 23),
    isTall: bars.length > 5,
    figure: barsFigure({
      ...axis,
      description: `${axis.title}, for each predictor. ${measure ? `Highest: ${top}` : "Not measured"}.`,
      bars,
      total: result.names.length,
      selected: result.bars.indexOf(result.selected),
      onSelect: (i) => set({ predictor: bars[i].name }),
    }),
  };
}

/** @param {View} view */
function impurityPanel(view) {
  const { impurity, names, bars, copy, model, isFirstLook } = view.result;
  const some = bars.length < names.length ? `${bars.length} of ${whole(names.length)}` : model;
  return {
    id: "impurity",
    title: "Impurity importance",
    tab: "Impurity",
    note: isFirstLook ? `First look: ${model}` : copy === null ? some : "Dashed: before",
    ...measureFigure(view, impurity, {
      title: "Share of the impurity removed",
      format: percent,
      write: (share) => percent(share, 1),
    }),
  };
}

/**
 * Return an axis for falls in score that are all so small that they must not fill it.
 * @param {Measure | null} measure
 * @returns {[number, number] | undefined}
 */
const domainOfSmall = (measure) =>
  measure?.value.every((fall, i) => Math.abs(fall) + (measure.spread?.[i] ?? 0) < 0.01)
    ? [-0.01, 0.05]
    : undefined;

/** @param {View} view */
const permutationPanel = (view) => ({
  id: "permutation",
  title: "Permutation importance",
  tab: "Permutation",
  note: "± 1 SD",
  ...measureFigure(view, view.result.permutation, {
    title: `Fall in ${view.facts.score} when shuffled`,
    domain: domainOfSmall(view.result.permutation),
    write: (fall) => fixed(fall, 3),
    color: view.result.isOnTest ? "train" : "cv",
  }),
});

/**
 * @param {View} view
 * @returns {import("../kit/lab.js").Panel}
 */
function dependencePanel(view) {
  const { dependence, surface, names, selected, scene } = view.result;
  const name = names[selected];
  const panel = {
    id: "dependence",
    title: "Partial dependence",
    tab: "Dependence",
    note: names.length > 1 ? html`${view.control("pair")}` : "Of the chosen bar",
    height: 16,
  };
  if (!dependence)
    return { ...panel, body: html`<p class="note">${name} is blank in the rows used.</p>` };
  if (surface) return { ...panel, height: 21, ...surfaceParts(view, surface, dependence) };
  const { axis, x, average, classes, truth } = dependence;
  const isSingle = average.length === 1;
  const title = classes.length
    ? `Probability${isSingle ? ` of ${classes[0]}` : ""}`
    : `Predicted ${scene.response.title}`;
  // Levels have no order, so no line joins them.
  const joining = axis.levels.length ? { alpha: 0 } : {};
  const series = [
    ...(truth ? [{ y: truth, label: "Truth", color: "truth", dash: [5, 4] }] : []),
    ...average.map((y, i) => ({
      y,
      label: isSingle ? "Model" : classes[i],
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
          cellOf(axis, value),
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
