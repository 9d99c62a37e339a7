/** The pruning lab's three linked panels. */

import { html, nothing } from "lit";
import { extent } from "../../widgets/axes.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, number, percent, plural } from "../../widgets/format.js";
import { legend } from "../../widgets/legend.js";
import { band, curve, dots } from "../../widgets/marks.js";
import { cuts, partition, REGION_KEYS, regionPointer, regions } from "../../widgets/partition.js";
import { plot } from "../../widgets/plot.js";
import { points } from "../../widgets/points.js";
import { leafTable, SPLIT } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";
import { sliceControls } from "../kit/data.js";
import { errorName } from "../kit/errors.js";
import { linkingOf } from "../kit/linking.js";
import { read } from "./reading.js";

/**
 * @import { View } from "../prune.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { Linking } from "../../widgets/subtree.js"
 * @typedef {ReturnType<typeof read>} Reading
 */

/** @param {View} view */
export function panels(view) {
  const reading = read(view);
  const { path } = view.result;
  /** @type {Linking} */
  const linking = {
    ...linkingOf(view),
    more: (node) =>
      reading.subtree.role[node] === SPLIT
        ? [`its split is cut at α = ${number(path.alpha[path.leafFrom[node]])}`]
        : [],
  };
  return [
    partitionPanel(view, reading, linking),
    treePanel(view, reading, linking),
    pathPanel(view, reading),
  ];
}

/** @param {View} view @param {Reading} reading @param {Linking} linking @returns {Panel} */
function partitionPanel(view, { subtree, wasMade, survived }, linking) {
  const { scene, tree, resample } = view.result;
  const faint = { stroke: "on-data", dash: [3, 4], width: 1.2, alpha: 0.55 };
  const onPick = (/** @type {number} */ row) => view.set({ row: row + 1 });
  const key = resample
    ? html`<p class="note">Resample ${view.settings.resample}: ${resample.leftOut} left out
        (${percent(resample.leftOutShare, 1)}), drawn hollow. Dashed: the original cuts.</p>`
    : nothing;
  return {
    id: "partition",
    title: "Partition",
    note: legend(scene.response),
    height: 25,
    body: html`${sliceControls(scene, view.set)}${key}`,
    figure: partition(scene, {
      description: `The tree divides them into ${count(subtree.leaves.length, "region")}.`,
      keys: REGION_KEYS,
      table: () => leafTable(subtree, scene),
      marks: [
        regions(scene, subtree),
        resample && cuts(resample.original.cuts, wasMade, faint),
        resample && cuts(tree.cuts, survived, { stroke: "#166534", width: 3 }),
        regionPointer(scene, subtree, linking),
        points({
          scene,
          counts: resample?.counts,
          ringed: scene.heldRow,
          onPick: scene.heldRow === null ? undefined : onPick,
        }),
      ],
    }),
  };
}

/** @param {View} view @param {Reading} reading @param {Linking} linking @returns {Panel} */
function treePanel({ result: { scene, resample } }, reading, linking) {
  const { subtree, survived, isWeakest, survivors, originalSplits } = reading;
  const markOf = (/** @type {number} */ node) => {
    const symbol = survived(node) ? "✓" : undefined;
    if (isWeakest(node)) return { color: "accent", dash: [4, 3], symbol };
    return symbol ? { color: "good", symbol } : null;
  };
  const first = resample
    ? html`<span class="good">✓ ${survivors} of ${count(originalSplits, "split")} survived</span>`
    : `Branch width: ${plural(scene.unit)}`;
  return {
    id: "tree",
    title: "Tree",
    note: html`${first} · Orange dashes: next to be cut`,
    figure: treeFigure({ subtree, scene, linking, markOf }),
  };
}

/** @param {View} view @param {Reading} reading @returns {Panel} */
function pathPanel(view, { step }) {
  const { path } = view.result;
  const { leaves: x, cv, train, test, alpha } = path;
  const label = `${count(x[step], "leaf")} · α = ${number(alpha[step])} · CV ${number(cv[step])}`;
  const tip = (/** @type {number} */ i) => ({
    title: `${count(x[i], "leaf")} · α = ${number(alpha[i], 4)}`,
    lines: [
      `CV ${number(cv[i])} ± ${number(path.se[i], 2)}`,
      `training ${number(train[i])}${test ? ` · test ${number(test[i])}` : ""}`,
      `ccp_alpha ${number(path.ccpAlpha[i])} · rpart's cp ${number(path.cp[i])}`,
    ],
  });
  const [, highest] = extent([path.cvHigh, train, test], { fromZero: true });
  // The smallest trees may run off the top, or the choice among the rest could not be seen.
  const closeUp = (!view.dataset.isClasses && 5 * Math.max(cv[0], test?.[0] ?? 0)) || Infinity;
  const bar = path.cvHigh[path.best];
  return {
    id: "path",
    title: "Pruning path",
    note: "Dot: lowest CV error · Band: ± 1 standard error",
    height: 16,
    figure: plot({
      description: `Error against the number of leaves. Chosen: ${label}. CV error is lowest at ${count(x[path.best], "leaf")}.`,
      keys: CURSOR_KEYS,
      x: { title: "Leaves", domain: [1, x[0]], log: true },
      y: { title: errorName(view), domain: [0, Math.min(highest, closeUp)] },
      margins: { top: 26 },
      table: () => ({
        head: ["Leaves", "α", "Training", "CV", "Standard error", ...(test ? ["Test"] : [])],
        rows: Array.from(x, (n, i) => [
          n,
          alpha[i],
          train[i],
          cv[i],
          path.se[i],
          ...(test ? [test[i]] : []),
        ]),
      }),
      marks: [
        band({ x, low: path.cvLow, high: path.cvHigh, color: "cv" }),
        view.settings.choose === "1se" &&
          curve({ x: [1, x[0]], y: [bar, bar], color: "cv", width: 1, dash: [4, 3] }),
        curve({ x, y: train, color: "train", label: "Training" }),
        test && curve({ x, y: test, color: "test", label: "Test", width: 1.5 }),
        curve({ x, y: cv, color: "cv", label: `${path.folds}-fold CV` }),
        dots({ x: [x[path.best]], y: [cv[path.best]], fill: "cv", stroke: "card", radius: 4.5 }),
        cursor({
          stops: x,
          index: step,
          y: cv[step],
          label,
          tip,
          onMove: (i, isFinal) => view.set({ choose: "hand", leaves: x[i] }, isFinal),
        }),
      ],
    }),
  };
}
