/** The forest lab's charts: error against trees and against m, root predictors, and one row. */

import { html } from "lit";
import { extent } from "../../widgets/axes.js";
import { barsFigure } from "../../widgets/bars.js";
import { count, fixed } from "../../widgets/format.js";
import { horizontalLine } from "../../widgets/guides.js";
import { curve, dots } from "../../widgets/marks.js";
import { paletteOf } from "../../widgets/palette.js";
import { plot } from "../../widgets/plot.js";
import { errorPanel } from "../kit/error-panel.js";
import { errorOf } from "../kit/errors.js";
import { pinStyle, unpinButtons } from "../kit/pins.js";
import { oobTrees, pickedRowText, treesShown } from "./shown.js";

/**
 * @import { View } from "#generated/labs/forest.js"
 * @import { Panel } from "../kit/lab.js"
 * @typedef {Float64Array | null | undefined} Test
 */

/** @type {(view: View, oob: Float64Array, test: Test, i: number) => string} */
function bothErrors(view, oob, test, i) {
  const { text } = errorOf(view);
  return `out-of-bag ${text(oob[i])}${test ? ` · test ${text(test[i])}` : ""}`;
}

/** @type {(oob: Float64Array, test: Test, hasDots?: boolean) => import("../kit/error-panel.js").Curve[]} */
const bothCurves = (oob, test, hasDots) => [
  { y: test, color: "test", label: "Test", width: 1.5, hasDots },
  { y: oob, color: "cv", label: "Out-of-bag", hasDots },
];

/** @param {View} view */
const treesAxis = ({ result, settings }) => ({
  title: "Trees, B",
  values: result.errors.trees,
  domain: /** @type {[number, number]} */ ([1, settings.size]),
  log: true,
  whole: true,
});

/** @param {View} view */
export function errorsPanel(view) {
  const { errors, single } = view.result;
  const { trees, oob, test, oobTrees, unscored } = errors;
  const index = treesShown(view) - 1;
  const label = `${count(index + 1, "tree")} · ${bothErrors(view, oob, test, index)}`;
  const cover = (/** @type {number} */ i) =>
    `${fixed(oobTrees[i], 1)} out-of-bag trees per row${unscored[i] ? ` · ${count(unscored[i], "row")} with none` : ""}`;
  const { text } = errorOf(view);
  const alone = single
    ? ` One tree: ${text(single.error)}, or ${text(single.prunedError)} if pruned.`
    : "";
  return errorPanel({
    id: "errors",
    title: "Error against trees",
    tab: "Error",
    body: view.size === "phone" ? undefined : html`<p class="note">${cover(index)}</p>`,
    height: 17,
    description: `Error against the number of trees. Chosen: ${label}.${alone}`,
    x: treesAxis(view),
    y: {
      ...errorOf(view).axis,
      domain: extent([oob, test, single && [single.error, single.prunedError]], { fromZero: true }),
    },
    columns: { Trees: trees, "Out-of-bag": oob, Test: test },
    under: [
      single && horizontalLine({ y: single.error, color: "series-1", label: "One tree" }),
      single &&
        horizontalLine({
          y: single.prunedError,
          color: "series-2",
          label: "Pruned tree",
          dash: [2, 3],
        }),
    ],
    curves: bothCurves(oob, test),
    line: {
      index,
      y: (test ?? oob)[index],
      label,
      tip: (i) => ({
        title: count(i + 1, "tree"),
        lines: [bothErrors(view, oob, test, i), cover(i)],
      }),
      onMove: (i, isFinal) => view.set({ trees: i + 1 }, isFinal),
    },
  });
}

/** Before this many trees, error is so high that showing it would flatten the rest of the curves. */
const FIRST_TREE_IN_SCALE = 4;

/** @param {View} view */
export function pinsPanel(view) {
  const { errors, pins, m, scene } = view.result;
  const index = treesShown(view) - 1;
  const kind = errors.test ? "Test" : "Out-of-bag";
  const present = {
    y: errors.test ?? errors.oob,
    label: m === scene.columns.length ? "Bagging" : `m = ${m}`,
    color: errors.test ? "test" : "cv",
  };
  const pinned = pins.flatMap((pin, i) =>
    pin.errors && pin.m !== m ? [{ y: pin.errors, ...pinStyle(pin, i) }] : [],
  );
  const curves = [...pinned, present];
  const errorsAt = (/** @type {number} */ i) =>
    curves.map(({ y, label }) => `${label}: ${errorOf(view).text(y[i])}`);
  const start = Math.min(FIRST_TREE_IN_SCALE - 1, index);
  return errorPanel({
    id: "pins",
    title: `${kind} error for each m`,
    tab: "Pins",
    note: pins.length ? html`${unpinButtons(view)}` : "Pin this curve, then change m",
    height: 20,
    description: `${kind} error against the number of trees. With ${count(index + 1, "tree")}: ${errorsAt(index).join("; ")}.`,
    x: treesAxis(view),
    y: { ...errorOf(view).axis, domain: extent(curves.map(({ y }) => y.subarray(start))) },
    columns: {
      Trees: errors.trees,
      ...Object.fromEntries(curves.map(({ label, y }) => [label, y])),
    },
    curves,
    line: {
      index,
      y: present.y[index],
      label: count(index + 1, "tree"),
      tip: (i) => ({ title: count(i + 1, "tree"), lines: errorsAt(i) }),
      onMove: (i, isFinal) => view.set({ trees: i + 1 }, isFinal),
    },
  });
}

/** @param {View} view */
export function sweepPanel(view) {
  const { scene, errors, m, sweep } = view.result;
  const [n, p, best] = [treesShown(view), scene.columns.length, view.facts.best_m];
  const x = sweep?.m ?? Int32Array.of(m);
  const oob = sweep?.oob[n - 1] ?? errors.oob.slice(n - 1, n);
  const test = sweep ? sweep.test?.[n - 1] : errors.test?.slice(n - 1, n);
  const index = x.indexOf(m);
  const name = (/** @type {number} */ value) => `m = ${value}${value === p ? " (bagging)" : ""}`;
  const lowest = best === null ? Number.NaN : (test ?? oob)[x.indexOf(best)];
  return errorPanel({
    id: "sweep",
    title: "Error against m",
    tab: "By m",
    note:
      best === null
        ? count(n, "tree")
        : html`◎ Lowest ${test ? "test" : "out-of-bag"}: m = ${best}`,
    height: 16,
    description: `Error against m, with ${count(n, "tree")}. At ${name(m)}: ${bothErrors(view, oob, test, index)}.${best ? ` Lowest at m = ${best}.` : ""}`,
    x: { title: "Predictors per split, m", values: x, domain: [1, p], log: p > 20, whole: true },
    y: { ...errorOf(view).axis, domain: extent([oob, test]) },
    columns: { m: x, "Out-of-bag": oob, Test: test },
    curves: bothCurves(oob, test, true),
    over:
      best === null ? [] : [dots({ x: [best], y: [lowest], stroke: "ink", width: 2, radius: 6 })],
    line: {
      index,
      y: oob[index],
      label: name(m),
      tip: (i) => ({ title: name(x[i]), lines: [bothErrors(view, oob, test, i)] }),
      onMove: (i, isFinal) => view.set({ m: x[i] === p ? null : x[i] }, isFinal),
    },
  });
}

/**
 * @param {View} view
 * @returns {Panel}
 */
export function rootsPanel(view) {
  const { scene, roots } = view.result;
  const n = treesShown(view);
  const bars = roots.tallies
    .map((tally, i) => ({
      name: scene.columns[roots.columns[i]] ?? "No split",
      value: tally[n - 1],
    }))
    .filter(({ value }) => value)
    .sort((a, b) => b.value - a.value);
  return {
    id: "roots",
    title: "Which predictor is split first",
    tab: "Roots",
    height: 15,
    figure: barsFigure({
      description: `The first split of ${count(n, "tree")}. Commonest: ${bars[0].name}, in ${bars[0].value}.`,
      title: "Trees that start with it",
      bars: bars.map((bar) => ({ ...bar, text: `${bar.value}` })),
      format: (value) => (Number.isInteger(value) ? `${value}` : ""),
    }),
  };
}

/**
 * @param {View} view
 * @returns {Panel}
 */
export function predictionsPanel(view) {
  const { scene, point, errors } = view.result;
  const { classes, title, isDate } = scene.response;
  const [n, observed] = [treesShown(view), scene.points.value[point.row]];
  const trees = errors.trees.subarray(0, n);
  /**
   * Votes fall on few levels, so the two kinds are moved apart.
   * @param {number[]} some
   * @param {number} shift
   */
  const placed = (some, shift) => ({
    x: some.map((tree) => tree + 1),
    y: some.map((tree) => point.predictions[tree] + (classes ? shift : 0)),
  });
  const out = oobTrees(view);
  const chosen = out.filter((tree) => tree === view.ui.tree);
  const saw = Array.from(trees, (tree) => tree - 1).filter((tree) => point.copies[tree]);
  const { text } = paletteOf(scene.response);
  return {
    id: "votes",
    title: `Predictions for row ${point.row + 1}`,
    tab: "Predictions",
    note: "Hollow: trees that learned from it",
    height: 15,
    figure: plot({
      description: pickedRowText(view),
      x: { title: "Tree", domain: [0, n + 1], whole: true },
      y: classes
        ? { title, levels: classes, domain: [-0.5, classes.length - 0.5] }
        : { title, isDate, domain: extent([point.predictions, [observed]]) },
      table: () => ({
        head: ["Tree", "Copies in its bag", "Says"],
        rows: Array.from(trees, (tree, i) => [tree, point.copies[i], text(point.predictions[i])]),
      }),
      marks: [
        horizontalLine({ y: observed, color: "accent", label: "Observed" }),
        dots({ ...placed(saw, -0.16), stroke: "train", radius: 2.5 }),
        dots({ ...placed(out, 0.16), fill: "cv", radius: 3 }),
        dots({ ...placed(chosen, 0.16), stroke: "accent", width: 2, radius: 6 }),
        !classes &&
          curve({
            x: trees,
            y: Float64Array.from(point.oobAverage.value).subarray(0, n),
            color: "cv",
            label: "Average",
          }),
      ],
    }),
  };
}
