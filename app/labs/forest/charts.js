/** The forest lab's charts: error against trees and against m, root predictors, and one row's votes. */

import { html } from "lit";
import { extent } from "../../widgets/axes.js";
import { barsFigure } from "../../widgets/bars.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, fixed, number } from "../../widgets/format.js";
import { level } from "../../widgets/guides.js";
import { curve, dots } from "../../widgets/marks.js";
import { paletteOf } from "../../widgets/palette.js";
import { plot } from "../../widgets/plot.js";
import { errorName } from "../kit/errors.js";
import { readSweep, strangers, treesShown, verdictOnPoint } from "./reading.js";

/**
 * @import { View } from "../forest.js"
 * @import { Panel } from "../kit/lab.js"
 */

/** @param {ArrayLike<number>} oob @param {ArrayLike<number> | null | undefined} test @param {number} i */
const bothErrors = (oob, test, i) =>
  `out-of-bag ${number(oob[i])}${test ? ` · test ${number(test[i])}` : ""}`;

/** @param {string} name @param {Int32Array} x @param {Float64Array} oob @param {Float64Array | null | undefined} test */
const errorTable = (name, x, oob, test) => () => ({
  head: [name, "Out-of-bag", ...(test ? ["Test"] : [])],
  rows: Array.from(x, (value, i) => [value, oob[i], ...(test ? [test[i]] : [])]),
});

/** @param {View} view @returns {Panel} */
export function errorsPanel(view) {
  const { errors, single } = view.result;
  const { trees: x, oob, test, voters, unscored } = errors;
  const index = treesShown(view) - 1;
  const label = `${count(index + 1, "tree")} · ${bothErrors(oob, test, index)}`;
  const cover = (/** @type {number} */ i) =>
    `${fixed(voters[i], 1)} out-of-bag trees per row${unscored[i] ? ` · ${count(unscored[i], "row")} with none` : ""}`;
  const lines = single ? [single.error, single.pruned_error] : [];
  const alone = single
    ? ` One tree: ${number(single.error)}, or ${number(single.pruned_error)} if pruned.`
    : "";
  return {
    id: "errors",
    title: "Error against trees",
    body: html`<p class="note">${cover(index)}</p>`,
    height: 17,
    figure: plot({
      description: `Error against the number of trees. Chosen: ${label}.${alone}`,
      keys: CURSOR_KEYS,
      x: { title: "Trees, B", domain: [1, view.settings.size], log: true, whole: true },
      y: { title: errorName(view), domain: extent([oob, test, lines], { fromZero: true }) },
      margins: { top: 26 },
      table: errorTable("Trees", x, oob, test),
      marks: [
        single && level({ y: single.error, color: "series-1", label: "One tree" }),
        single &&
          level({ y: single.pruned_error, color: "series-2", label: "Pruned tree", dash: [2, 3] }),
        test && curve({ x, y: test, color: "test", label: "Test", width: 1.5 }),
        curve({ x, y: oob, color: "cv", label: "Out-of-bag" }),
        cursor({
          stops: x,
          index,
          y: oob[index],
          label,
          tip: (i) => ({
            title: count(i + 1, "tree"),
            lines: [bothErrors(oob, test, i), cover(i)],
          }),
          onMove: (i, isFinal) => view.set({ trees: i + 1 }, isFinal),
        }),
      ],
    }),
  };
}

/** @param {View} view @returns {Panel} */
export function sweepPanel(view) {
  const { scene, errors, m } = view.result;
  const [n, p] = [treesShown(view), scene.columns.length];
  const { sweep } = view.result;
  const x = sweep?.m ?? Int32Array.of(m);
  const oob = sweep?.oob[n - 1] ?? errors.oob.slice(n - 1, n);
  const test = sweep ? sweep.test?.[n - 1] : errors.test?.slice(n - 1, n);
  const [index, best] = [x.indexOf(m), readSweep(view)];
  const name = (/** @type {number} */ value) => `m = ${value}${value === p ? " (bagging)" : ""}`;
  return {
    id: "sweep",
    title: "Error against m",
    note: count(n, "tree"),
    height: 16,
    figure: plot({
      description: `Error against m. At ${name(m)}: ${bothErrors(oob, test, index)}.${best ? ` Lowest at m = ${best.m}.` : ""}`,
      keys: CURSOR_KEYS,
      x: { title: "Predictors per split, m", domain: [1, p], log: p > 20, whole: true },
      y: { title: errorName(view), domain: extent([oob, test]) },
      margins: { top: 26 },
      table: errorTable("m", x, oob, test),
      marks: [
        test && curve({ x, y: test, color: "test", label: "Test", width: 1.5 }),
        test && dots({ x, y: test, fill: "test", radius: 2.2 }),
        curve({ x, y: oob, color: "cv", label: "Out-of-bag" }),
        dots({ x, y: oob, fill: "cv", radius: 2.5 }),
        cursor({
          stops: x,
          index,
          y: oob[index],
          label: name(m),
          tip: (i) => ({ title: name(x[i]), lines: [bothErrors(oob, test, i)] }),
          onMove: (i, isFinal) => view.set({ m: x[i] === p ? null : x[i] }, isFinal),
        }),
      ],
    }),
  };
}

/** @param {View} view @returns {Panel} */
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
    title: "Root predictors",
    height: 15,
    figure: barsFigure({
      description: `The first split of ${count(n, "tree")}. Commonest: ${bars[0].name}, in ${bars[0].value}.`,
      title: "Trees that start with it",
      bars: bars.map((bar) => ({ ...bar, text: `${bar.value}` })),
      format: (value) => (Number.isInteger(value) ? `${value}` : ""),
    }),
  };
}

/** @param {View} view @returns {Panel} */
export function votesPanel(view) {
  const { scene, point, errors } = view.result;
  const { classes, title, is_date } = scene.response;
  const [n, observed] = [treesShown(view), scene.points.value[point.row]];
  const trees = errors.trees.subarray(0, n);
  /** Votes fall on few levels, so the two kinds are moved apart. @param {number[]} some @param {number} shift */
  const placed = (some, shift) => ({
    x: some.map((tree) => tree + 1),
    y: some.map((tree) => point.said[tree] + (classes ? shift : 0)),
  });
  const out = strangers(view);
  const chosen = out.filter((tree) => tree === view.ui.stranger);
  const saw = Array.from(trees, (tree) => tree - 1).filter((tree) => point.copies[tree]);
  const { text } = paletteOf(scene.response);
  return {
    id: "votes",
    title: `What they say of row ${point.row + 1}`,
    note: "Hollow: saw it",
    height: 15,
    figure: plot({
      description: verdictOnPoint(view),
      x: { title: "Tree", domain: [0, n + 1], whole: true },
      y: classes
        ? { title, levels: classes, domain: [-0.5, classes.length - 0.5] }
        : { title, is_date, domain: extent([point.said, [observed]]) },
      table: () => ({
        head: ["Tree", "Copies in its bag", "Says"],
        rows: Array.from(trees, (tree, i) => [tree, point.copies[i], text(point.said[i])]),
      }),
      marks: [
        level({ y: observed, color: "accent", label: "Observed" }),
        dots({ ...placed(saw, -0.16), stroke: "train", radius: 2.5 }),
        dots({ ...placed(out, 0.16), fill: "cv", radius: 3 }),
        dots({ ...placed(chosen, 0.16), stroke: "accent", width: 2, radius: 6 }),
        !classes &&
          curve({
            x: trees,
            y: Float64Array.from(point.verdict.value).subarray(0, n),
            color: "cv",
            label: "Average",
          }),
      ],
    }),
  };
}
