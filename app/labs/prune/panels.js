/** The pruning lab's three linked panels. */

import { html } from "lit";
import { extent } from "../../widgets/axes.js";
import { count, number, percent, plural } from "../../widgets/format.js";
import { band, curve, dots } from "../../widgets/marks.js";
import { cuts } from "../../widgets/partition.js";
import { SPLIT, subtreeOf } from "../../widgets/subtree.js";
import { errorPanel } from "../kit/error-panel.js";
import { errorOf } from "../kit/errors.js";
import { linkingOf } from "../kit/linking.js";
import { partitionPanel, treePanel } from "../kit/plane-panel.js";
import { select } from "../kit/selectors.js";

/** @import { View } from "#generated/labs/prune.js" */

const FAINT = { stroke: "on-data", dash: [3, 4], width: 1.2, alpha: 0.55 };

/** @param {View} view */
export function panels(view) {
  const { settings, facts } = view;
  const { scene, tree, path, resample } = view.result;
  const step = select(path.chosen, settings);
  const originalStep = resample ? select(resample.original.chosen, settings) : 0;
  const isSplit = (/** @type {number} */ node) => path.leafFrom[node] > step;
  const wasSplit = (/** @type {number} */ node) =>
    (resample?.original.leafFrom[node] ?? 0) > originalStep;
  const survived = (/** @type {number} */ node) =>
    isSplit(node) && wasSplit(resample?.match[node] ?? -1);
  const subtree = subtreeOf(tree, isSplit);
  const linking = {
    ...linkingOf(view),
    more: (/** @type {number} */ node) =>
      subtree.role[node] === SPLIT
        ? [`its split is pruned at α = ${number(path.alpha[path.leafFrom[node]])}`]
        : [],
  };
  const markOf = (/** @type {number} */ node) => {
    const symbol = survived(node) ? "✓" : undefined;
    const isNextToGo =
      path.leafFrom[node] === step + 1 && (!node || path.leafFrom[tree.parent[node]] > step + 1);
    if (isNextToGo) return { color: "accent", dash: [4, 3], symbol };
    return symbol ? { color: "good", symbol } : null;
  };
  const key = facts.original_splits
    ? html`<span class="good">✓ ${facts.surviving_splits} of ${count(facts.original_splits, "split")} survived</span>`
    : `Branch width: ${plural(scene.unit)}`;
  return [
    partitionPanel(view, {
      id: "partition",
      title: "Partition",
      subtree,
      linking,
      ...(resample && {
        counts: resample.counts,
        caption: `Resample ${settings.resample}: ${resample.leftOut} left out (${percent(resample.leftOutShare, 1)}), drawn hollow. Larger: drawn again. Dashed: the original cuts.`,
        marks: [
          cuts(resample.originalCuts, wasSplit, FAINT),
          cuts(tree.cuts, survived, { stroke: "#166534", width: 3 }),
        ],
      }),
    }),
    treePanel(view, {
      id: "tree",
      title: "Tree",
      note: view.size === "phone" ? key : html`${key} · Orange dashes: pruned next`,
      subtree,
      linking,
      markOf,
    }),
    pathPanel(view, step),
    ...(settings.cost ? [costPanel(view, step)] : []),
  ];
}

/**
 * Return what every subtree costs at the α of the chosen one, which is thus the cheapest.
 * @param {View} view
 * @param {number} step
 */
function costPanel({ result: { path }, facts, set }, step) {
  const { leaves: x, cost } = path;
  const alpha = path.alpha[step];
  const price = Float64Array.from(x, (leaves) => alpha * leaves);
  const total = price.map((each, i) => cost[i] + each);
  const formula = `${facts.cost_name} + α|T|`;
  const ceiling = 1.2 * total[total.length - 1] || 1;
  const sum = (/** @type {number} */ i) => `${number(cost[i])} + ${number(alpha)} × ${x[i]}`;
  return errorPanel({
    id: "cost",
    title: `${formula} at α = ${number(alpha)}`,
    tab: "Cost",
    description: `${formula} against the number of leaves, |T|. It is lowest at ${count(x[step], "leaf")}: ${number(total[step])}.`,
    x: { title: "Leaves, |T|", values: x, domain: [1, x[0]], log: true },
    y: { title: "Cost", domain: [0, ceiling] },
    columns: { Leaves: x, [facts.cost_name]: cost, "α|T|": price, Sum: total },
    curves: [
      { y: cost, color: "train", label: facts.cost_name },
      { y: price, color: "series-1", label: price[0] > ceiling ? "" : "α|T|", width: 1.5 },
      { y: total, color: "series-2", label: total[0] > ceiling ? "" : "Sum", width: 2.5 },
    ],
    over: [
      price[0] > ceiling && exitLabel(x, price, ceiling, "α|T|", "series-1", "left"),
      total[0] > ceiling && exitLabel(x, total, ceiling, "Sum", "series-2", "right"),
    ],
    line: {
      index: step,
      y: total[step],
      label: `Cheapest: ${count(x[step], "leaf")}`,
      tip: (i) => ({ title: count(x[i], "leaf"), lines: [sum(i)] }),
      onMove: (i, isFinal) => set({ choose: "hand", leaves: x[i] }, isFinal),
    },
  });
}

/**
 * Return the name of a curve that runs off the top, written beside the place where it does.
 * @param {ArrayLike<number>} leaves falling
 * @param {Float64Array} costs
 * @param {number} ceiling
 * @param {string} text
 * @param {string} color
 * @param {"left" | "right"} align
 * @returns {import("../../widgets/plot.js").Mark}
 */
const exitLabel = (leaves, costs, ceiling, text, color, align) => ({
  overflows: true,
  draw({ pen, area, x }) {
    const below = costs.findIndex((cost) => cost <= ceiling);
    const share = (ceiling - costs[below]) / (costs[below - 1] - costs[below]);
    const exit = x(leaves[below]) + share * (x(leaves[below - 1]) - x(leaves[below]));
    const type = { color, align, weight: 600, halo: true };
    pen.text(text, exit + (align === "left" ? 5 : -10), area.top + 8, type);
  },
});

/**
 * @param {View} view
 * @param {number} step
 */
function pathPanel(view, step) {
  const { path } = view.result;
  const { leaves: x, cv, train, test, alpha } = path;
  const hasCv = path.folds > 1;
  const { axis, text } = errorOf(view);
  const label = `${count(x[step], "leaf")} · α = ${number(alpha[step])}${hasCv ? ` · CV ${text(cv[step])}` : ""}`;
  const lowest = hasCv ? `CV error is lowest at ${count(x[path.best], "leaf")}.` : "";
  const tip = (/** @type {number} */ i) => ({
    title: `${count(x[i], "leaf")} · α = ${number(alpha[i], 4)}`,
    lines: [
      `CV ${text(cv[i])} ± ${text(path.se[i], 2)}`,
      `training ${text(train[i])}${test ? ` · test ${text(test[i])}` : ""}`,
      `ccp_alpha ${number(path.ccpAlpha[i])} · rpart's cp ${number(path.cp[i])}`,
    ],
  });
  const [, highest] = extent([path.cvHigh, train, test], { fromZero: true });
  // The smallest trees may run off the top, or the choice among the rest could not be seen.
  const closeUp = (!view.dataset.isClasses && 5 * Math.max(cv[0], test?.[0] ?? 0)) || Infinity;
  const bar = path.cvHigh[path.best];
  return errorPanel({
    id: "path",
    title: "Pruning path",
    tab: "Path",
    note: "Dot: lowest CV error · Band: ± 1 standard error",
    height: 16,
    description: `Error against the number of leaves. Chosen: ${label}. ${lowest}`,
    x: { title: "Leaves", values: x, domain: [1, x[0]], log: true },
    y: { ...axis, domain: [0, Math.min(highest, closeUp)] },
    columns: {
      Leaves: x,
      α: alpha,
      Training: train,
      CV: cv,
      "Standard error": path.se,
      Test: test,
    },
    under: [
      band({ x, low: path.cvLow, high: path.cvHigh, color: "cv" }),
      view.settings.choose === "1se" &&
        curve({ x: [1, x[0]], y: [bar, bar], color: "cv", width: 1, dash: [4, 3] }),
    ],
    curves: [
      { y: train, color: "train", label: "Training" },
      { y: test, color: "test", label: "Test", width: 1.5 },
      { y: hasCv ? cv : null, color: "cv", label: `${path.folds}-fold CV` },
    ],
    over: [
      dots({ x: [x[path.best]], y: [cv[path.best]], fill: "cv", stroke: "card", radius: 4.5 }),
    ],
    line: {
      index: step,
      y: (hasCv ? cv : train)[step],
      label,
      tip,
      onMove: (i, isFinal) => view.set({ choose: "hand", leaves: x[i] }, isFinal),
    },
  });
}
