/** The panels that draw the open tree: on the map, as nodes, and in the gallery. */

import { count, number, percent } from "../../widgets/format.js";
import { gallery } from "../../widgets/gallery.js";
import { clamp } from "../../widgets/geometry.js";
import { cellAt, heat } from "../../widgets/heat.js";
import { rampLegend } from "../../widgets/legend.js";
import { spreadColor } from "../../widgets/palette.js";
import { cuts, REGION_KEYS, regionPointer, regions } from "../../widgets/partition.js";
import { leafTable, subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";
import { linkingOf } from "../kit/linking.js";
import { planePanel, slicePoints, treePanel } from "../kit/plane-panel.js";
import { select } from "../kit/selectors.js";

/**
 * @import { TreePicture } from "#generated/kit.js"
 * @import { View } from "#generated/labs/stability.js"
 * @import { Mark } from "../../widgets/plot.js"
 * @import { Linking, Subtree } from "../../widgets/subtree.js"
 * @typedef {{ opened: number, subtree: Subtree, linking: Linking }} OpenTree
 */

/** @param {View} view */
export function treePanels(view) {
  const { result } = view;
  const opened = select(result.opened, view.settings);
  const subtree = subtreeOf(result.gallery[opened]);
  const more = (/** @type {number} */ node) =>
    opened || subtree.tree.column[node] < 0
      ? []
      : [`its split survives in ${percent(result.survival[node])} of resamples`];
  const open = { opened, subtree, linking: { ...linkingOf(view, `tree ${opened}`), more } };
  return [mapPanel, opened ? resamplePanel : originalPanel, galleryPanel].map((panel) =>
    panel(view, open),
  );
}

/** Return the condition for going left at a node. @param {TreePicture} tree */
const ruleAt = (tree, node = 0) =>
  tree.column[node] < 0 ? "No split" : tree.condition[tree.left[node]];

/**
 * @param {View} view
 * @param {number} amount
 */
const movementText = ({ dataset }, amount) =>
  dataset.isClasses ? percent(amount) : number(amount, 2);

/**
 * Every resample's cuts, so faint that only agreement makes a dark line.
 * @param {View} view
 * @returns {Mark}
 */
function overlay({ result: { cuts: all } }) {
  const style = { stroke: "on-data", width: 1.5, alpha: clamp(7 / all.length, 0.02, 0.3) };
  return {
    draw: ({ pen, memory, area, x, y }) =>
      pen.layer(memory, "cuts", [all], (own) => {
        own.rect(area, { fill: spreadColor(0) });
        for (const { x0, y0, x1, y1 } of all)
          for (const i of x0.keys()) own.line(x(x0[i]), y(y0[i]), x(x1[i]), y(y1[i]), style);
      }),
  };
}

/**
 * @param {View} view
 * @param {string} title
 * @returns {Mark}
 */
function movementMap(view, title) {
  const { movementMap: grid, chanceMovement, scene } = view.result;
  const isSquare = scene.y.column >= 0;
  return {
    draw(stage) {
      heat(grid.length, isSquare, (cell) => spreadColor(grid[cell] / chanceMovement)).draw(stage);
      return {
        tip(at) {
          const cell = cellAt(grid.length, isSquare, stage.area, at);
          return cell === null ? null : { at, title: `${title} ${movementText(view, grid[cell])}` };
        },
      };
    },
  };
}

/**
 * @param {View} view
 * @param {OpenTree} open
 */
function mapPanel(view, { opened, subtree, linking }) {
  const { scene, resamples, movement, chanceMovement } = view.result;
  const isMovement = view.settings.map === "movement";
  const measure = view.dataset.isClasses ? "Trees outvoted" : "SD of predictions";
  const whose = opened ? `resample ${opened}` : "the original tree";
  const pointer = regionPointer(scene, subtree, linking);
  return planePanel(view, {
    id: "map",
    tab: "Map",
    title: "All the cuts",
    description: `The cuts of ${count(view.result.cuts.length, "resample")} are overlaid, with those of ${whose}.`,
    ...(isMovement && {
      title: "Movement",
      note: rampLegend(measure, ["0", movementText(view, chanceMovement)], spreadColor),
      description: `${measure} over ${count(resamples, "resample")}: ${movementText(view, movement)} on average.`,
    }),
    caption: `Orange dashes: ${whose}.`,
    keys: REGION_KEYS,
    table: () => leafTable(subtree, scene),
    marks: [
      isMovement ? movementMap(view, measure) : overlay(view),
      cuts(subtree.tree.cuts, () => true, { stroke: "card", width: 6, dash: [8, 7] }),
      cuts(subtree.tree.cuts, () => true, { stroke: "accent", width: 3.5, dash: [8, 7] }),
      isMovement ? { draw: (stage) => ({ ...pointer.draw(stage), tip: undefined }) } : pointer,
      slicePoints(view),
    ],
  });
}

/**
 * @param {View} view
 * @param {OpenTree} open
 */
const resamplePanel = (view, { opened, subtree, linking }) =>
  treePanel(view, {
    id: "tree",
    title: `Tree of resample ${opened}`,
    tab: "Tree",
    note: "✓ repeats a split of the original tree",
    subtree,
    linking,
    markOf: (node) =>
      view.result.matches[opened][node] >= 0 ? { color: "good", symbol: "✓" } : null,
  });

/**
 * @param {View} view
 * @param {OpenTree} open
 */
function originalPanel({ result: { scene, survival } }, { subtree, linking }) {
  const markOf = (/** @type {number} */ node) => {
    const look = survival[node] >= 0.5 ? { color: "good" } : { color: "train", dash: [4, 3] };
    return subtree.tree.column[node] < 0
      ? null
      : { ...look, symbol: `${percent(survival[node])} ·` };
  };
  const figure = treeFigure({ subtree, scene, linking, markOf });
  const rows = subtree.splits.map((node) => [ruleAt(subtree.tree, node), percent(survival[node])]);
  return {
    id: "tree",
    title: "Original tree",
    tab: "Tree",
    note: "How often each split survives · Dashed: under 50%",
    figure: {
      ...figure,
      description: `${figure.description} ${rows.map((row) => `${row.join(" survives in ")}.`).join(" ")}`,
      table: () => ({ head: ["Split", "Survives in"], rows }),
    },
  };
}

/**
 * @param {View} view
 * @param {OpenTree} open
 */
const galleryPanel = ({ result: { scene, gallery: trees }, set }, { opened }) => ({
  id: "gallery",
  title: "Gallery",
  note: `The first ${count(trees.length - 1, "resample")}, named by their first splits`,
  figure: gallery({
    description: `The partitions of ${count(trees.length, "tree")}. Number ${opened} is open; it starts with ${ruleAt(trees[opened])}.`,
    scene,
    length: trees.length,
    tile: (i) => ({
      caption: i ? ruleAt(trees[i]) : "Original",
      marks: [regions(scene, subtreeOf(trees[i]))],
    }),
    inputs: [trees],
    selected: opened,
    onSelect: (i) => set({ opened: i }),
  }),
});
