import { DATE_MARGIN, extent } from "../../widgets/axes.js";
import { barsFigure } from "../../widgets/bars.js";
import { count, number, percent, whole } from "../../widgets/format.js";
import { horizontalLine } from "../../widgets/guides.js";
import { surface } from "../../widgets/heat.js";
import { legend } from "../../widgets/legend.js";
import { partition, REGION_KEYS, regionPointer, regions } from "../../widgets/partition.js";
import { points } from "../../widgets/points.js";
import { LEAF, leafTable, subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";
import { errorOf } from "../kit/errors.js";
import { selectField } from "../kit/fields.js";
import { linkingOf } from "../kit/linking.js";
import { planePanel, slicePoints } from "../kit/plane-panel.js";
import { binBorders } from "./histogram.js";
import { drawnRows, residualScene, roundShown, someRowsNote } from "./shown.js";

/**
 * @import { Scene } from "#generated/kit.js"
 * @import { Frame, Rivals, View } from "#generated/labs/boost.js"
 */

/** @param {View} view */
export function fitPanel(view) {
  const { place, round, frame } = roundShown(view);
  const [fit, before] = [frame.fit, "before" in frame && frame.before];
  const { scene, truth, curves, lossName, binEdges } = view.result;
  const borders = binEdges && binBorders(binEdges);
  const isCurve = !!before && !scene.response.classes;
  const [low, high] = extent([fit.value]);
  const [bottom, top] = scene.y.domain;
  const isFarOff = isCurve && high - low > 1.5 * (top - bottom);
  const domain = /** @type {[number, number]} */ ([Math.min(low, bottom), Math.max(high, top)]);
  const widened = isFarOff ? { ...scene, y: { ...scene.y, domain } } : scene;
  const rows = slicePoints(view);
  const lines = isCurve && [
    truth && surface(scene, { value: truth }, { stroke: "truth", width: 1.5, dash: [6, 4] }),
    surface(scene, before, { stroke: "train", width: 1 }),
    surface(scene, fit),
  ];
  const key = `Thick: the fit. Thin: a round earlier.${truth ? " Dashed: the truth." : ""}`;
  return planePanel(
    { set: view.set, result: { scene: widened } },
    {
      id: "fit",
      title: `Fit after ${count(round, "round")}`,
      tab: "Fit",
      height: 21,
      caption: isCurve && view.size !== "phone" ? key : undefined,
      description: `The fit after ${count(round, "round")} has a training ${lossName} of ${number(curves.train[place])}.`,
      table: rows.table,
      margins: "reach" in frame ? marginsOf(scene, frame) : {},
      marks: lines ? [borders, rows, ...lines] : [surface(scene, fit), borders, rows],
    },
  );
}

/**
 * @param {View} view
 * @param {Frame} frame
 */
export function residualsPanel(view, frame) {
  const { round } = roundShown(view);
  const { result } = view;
  const [scene, subtree] = [residualScene(result, frame), subtreeOf(frame.tree)];
  const isFlat = scene.y.column < 0;
  const what =
    result.treeFor === null
      ? "The response less the fit"
      : `1 or 0 for ${result.treeFor}, less its probability,`;
  return {
    id: "residuals",
    title: "Residuals",
    note: isFlat
      ? `Before round ${whole(round)}, with its tree`
      : legend({ ...scene.response, title: "" }),
    height: 19,
    body: someRowsNote(result),
    figure: partition(scene, {
      description: `${what} before round ${whole(round)}. The tree divides them into ${count(subtree.leaves.length, "region")}.`,
      keys: REGION_KEYS,
      table: () => leafTable(subtree, scene),
      margins: marginsOf(result.scene, frame),
      marks: [
        isFlat ? horizontalLine({ y: 0, color: "muted", width: 1 }) : regions(scene, subtree),
        regionPointer(scene, subtree, linkingOf(view, `round ${round}`)),
        drawnRows(result, points({ scene })),
        isFlat && staircase(subtree),
      ],
    }),
  };
}

/**
 * Line up the fit's axis with the residuals', while ticks are short.
 * @param {Scene} scene
 * @param {Frame} frame
 */
function marginsOf({ y }, { reach }) {
  if (y.isDate) return { left: DATE_MARGIN };
  return y.column < 0 && reach > 0.1 && reach < 50 ? { left: 60 } : {};
}

/**
 * A tree on one predictor, as a level line for each leaf.
 * @param {import("../../widgets/subtree.js").Subtree} subtree
 * @returns {import("../../widgets/plot.js").Mark}
 */
function staircase({ tree: { regions, value }, role }) {
  return {
    draw({ pen, x, y }) {
      regions.node.forEach((node, i) => {
        if (role[node] !== LEAF) return;
        const height = y(value[node]);
        pen.line(x(regions.x0[i]), height, x(regions.x1[i]), height, { stroke: "ink", width: 2.5 });
      });
    },
  };
}

/** @param {View} view */
export function roundTreePanel(view) {
  const { round, frame } = roundShown(view);
  const { result, settings } = view;
  const step = result.treeFor === null ? "each leaf" : `each leaf to ${result.treeFor}'s score`;
  return {
    id: "tree",
    title: `Tree ${whole(round)}`,
    note:
      "say" in frame
        ? `Wrong on ${percent(frame.error)} of the weight, so its say is ${number(frame.say, 2)}`
        : (classPicker(view) ?? `Adds ${settings.rate} × ${step}`),
    tab: "Tree",
    height: 19,
    figure: treeFigure({
      subtree: subtreeOf(frame.tree),
      scene: "say" in frame ? result.scene : residualScene(result, frame),
      linking: linkingOf(view, `round ${round}`),
    }),
  };
}

/**
 * With three or more classes, a round grows a tree for each.
 * @param {View} view
 */
function classPicker({ result: { scene, treeFor }, set }) {
  const classes = scene.response.classes ?? [];
  if (classes.length < 3) return null;
  return selectField("One for each class:", "tree_for", classes, treeFor ?? "", (name) =>
    set({ tree_for: classes.indexOf(name) + 1 }),
  );
}

/**
 * @param {View} view
 * @param {Rivals} rivals
 */
export function rivalsPanel(view, { boosting, tree, line, trees, leaves, lineName }) {
  const { dataset, result } = view;
  const { axis, text } = errorOf(view);
  const bars = [
    { name: count(trees, "boosted tree"), value: boosting, color: "test" },
    { name: `One tree, ${count(leaves, "leaf")}`, value: tree, color: "train" },
    { name: lineName, value: line, color: "train" },
  ].map((bar) => ({ ...bar, text: text(bar.value) }));
  const title = dataset.isClasses ? "Test error rate" : "Test error";
  const description = `${title}. ${bars.map((bar) => `${bar.name}: ${bar.text}.`).join(" ")}`;
  const rows = bars.map(({ name, value }) => [name, number(value)]);
  return {
    id: "rivals",
    title: "Rivals",
    note: `Boosting at its ${result.curves.cv ? "best round by CV" : "last round"}`,
    height: 15,
    figure: {
      ...barsFigure({ description, ...axis, title, bars }),
      table: () => ({ head: ["Name", title], rows }), // shares, as in the curves' table
    },
  };
}
