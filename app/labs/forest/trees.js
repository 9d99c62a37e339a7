/** The panels that draw trees: their average, their gallery, and one of them opened. */

import { html, nothing } from "lit";
import { count, percent } from "../../widgets/format.js";
import { gallery } from "../../widgets/gallery.js";
import { clamp } from "../../widgets/geometry.js";
import { cellAt, surface } from "../../widgets/heat.js";
import { dots } from "../../widgets/marks.js";
import { paletteOf } from "../../widgets/palette.js";
import { points } from "../../widgets/points.js";
import { subtreeOf } from "../../widgets/subtree.js";
import { linkingOf } from "../kit/linking.js";
import { partitionPanel, planePanel, treePanel } from "../kit/plane-panel.js";
import { oobTrees, pickedRowText, treesShown } from "./shown.js";

/**
 * @import { OpenedTree, View } from "#generated/labs/forest.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { Mark } from "../../widgets/plot.js"
 */

/**
 * Return a mark whose pixels are kept for as long as its data are the same.
 * @param {Mark} mark
 * @param {unknown} data
 * @returns {Mark}
 */
const kept = (mark, data) => ({
  draw(stage) {
    const inputs = [data, ...Object.values(stage.area)];
    stage.pen.layer(stage.memory, "surface", inputs, (pen) => mark.draw({ ...stage, pen }));
  },
});

/**
 * Arrow keys that pick the rows in turn.
 * @param {number} row
 * @param {number} rows
 * @param {(row: number) => void} onPick
 * @returns {Mark}
 */
const rowKeys = (row, rows, onPick) => ({
  draw: () => ({
    key(key) {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) onPick(clamp(row + step, 0, rows - 1));
      return Boolean(step);
    },
  }),
});

/**
 * A tooltip with the prediction under the pointer.
 * @param {import("../../widgets/partition.js").Scene} scene
 * @param {import("../../widgets/heat.js").Shades} shades
 * @returns {Mark}
 */
const readout = (scene, { value, share }) => ({
  draw: ({ area }) => ({
    tip(at) {
      const cell = cellAt(value.length, scene.y.column >= 0, area, at);
      if (cell === null) return null;
      return {
        at,
        title: `Predicts ${paletteOf(scene.response).text(value[cell], share?.[cell])}`,
      };
    },
  }),
});

/**
 * @param {View} view
 * @returns {Panel}
 */
export function averagePanel(view) {
  const { scene, average, alone, point } = view.result;
  const n = treesShown(view);
  const isPicked = view.settings.look === "point";
  const onPick = (/** @type {number} */ row) => view.set({ row: row + 1, look: "point" });
  const title = `Average of ${count(n, "tree")}`;
  const isCurve = scene.y.column < 0 && !scene.response.classes;
  const faint = { stroke: "train", width: 1, alpha: 0.3 };
  return planePanel(view, {
    id: "plane",
    title,
    tab: "Average",
    description: `${title}.${isPicked ? ` ${pickedRowText(view)}` : ""}`,
    keys: "Left and right arrows pick a row.",
    marks: [
      ...(isCurve ? alone.slice(Math.max(0, n - 20), n) : []).map((tree) =>
        surface(scene, tree, faint),
      ),
      !isCurve && kept(surface(scene, average[n - 1]), average[n - 1]),
      readout(scene, average[n - 1]),
      points({ scene, ringed: isPicked ? point.row : scene.heldRow, onPick }),
      isCurve && surface(scene, average[n - 1]),
      rowKeys(point.row, scene.points.x.length, onPick),
    ],
  });
}

/** @type {Mark} */
const VEIL = { draw: ({ pen, area }) => pen.rect(area, { fill: "card", alpha: 0.75 }) };

/** More tiles than a page of the gallery holds. */
const BEYOND_A_PAGE = 80;

/**
 * @param {View} view
 * @param {number} tree from 0
 */
const open = (view, tree) => view.set({ tree: tree + 1, look: "tree" });

/**
 * Return a tree's predictions, drawn small.
 * @param {View} view
 * @param {number} tree
 */
const thumbnail = ({ result }, tree) => surface(result.scene, result.alone[tree], { width: 1.2 });

/**
 * @param {View} view
 * @returns {Panel}
 */
export function galleryPanel(view) {
  const { scene, alone, opened } = view.result;
  const n = treesShown(view);
  return {
    id: "gallery",
    title: "The trees",
    tab: "Trees",
    note: `Tap one to open it${n < alone.length ? " · Faded: not yet averaged" : ""}`,
    height: 16,
    figure: gallery({
      description: `What each of ${count(alone.length, "tree")} predicts alone.`,
      scene,
      length: alone.length,
      inputs: [alone, Math.min(n, (opened?.number ?? 0) + BEYOND_A_PAGE)],
      selected: opened?.number,
      onSelect: (tree) => open(view, tree),
      tile: (tree) => ({
        caption: `Tree ${tree + 1}`,
        marks: [thumbnail(view, tree), ...(tree < n ? [] : [VEIL])],
      }),
    }),
  };
}

/**
 * @param {View} view
 * @returns {Panel}
 */
export function oobTreesPanel(view) {
  const { scene, alone, point } = view.result;
  const trees = oobTrees(view);
  const selected = trees.indexOf(view.ui.tree);
  const [x, y] = [[scene.points.x[point.row]], [scene.points.y[point.row]]];
  const { text } = paletteOf(scene.response);
  const panel = { id: "gallery", title: "Trees that left it out", tab: "Trees", height: 16 };
  if (!trees.length) return { ...panel, body: html`<p>${pickedRowText(view)}</p>` };
  return {
    ...panel,
    note:
      selected < 0
        ? count(trees.length, "tree")
        : html`<button @click=${() => open(view, trees[selected])}>Open it</button>`,
    figure: gallery({
      description: `${count(trees.length, "tree")} left out row ${point.row + 1}.`,
      scene,
      length: trees.length,
      inputs: [alone],
      selected: selected < 0 ? null : selected,
      onSelect: (i) => view.setUi({ tree: trees[i] }),
      tile: (i) => ({
        caption: `Tree ${trees[i] + 1}: ${text(point.predictions[trees[i]])}`,
        marks: [thumbnail(view, trees[i]), dots({ x, y, stroke: "accent", width: 2, radius: 4 })],
      }),
    }),
  };
}

/**
 * @param {View} view
 * @param {OpenedTree} opened
 * @returns {Panel[]}
 */
export function openedPanels(view, { number, tree, leaves, drawnDepth, counts, ...bag }) {
  const { scene } = view.result;
  const [subtree, linking] = [subtreeOf(tree), linkingOf(view)];
  const leftOut = `${count(bag.leftOut, scene.unit)} left out (${percent(bag.leftOutShare, 1)})`;
  return [
    partitionPanel(view, {
      id: "plane",
      title: `Tree ${number + 1} and its bag`,
      tab: "Its bag",
      caption: `Hollow: ${leftOut}. Larger: drawn more than once.`,
      description: `Tree ${number + 1} has ${count(leaves, "leaf")}, and ${leftOut}.`,
      subtree,
      linking,
      counts,
    }),
    treePanel(view, {
      id: "tree",
      title: `Tree ${number + 1}: ${count(leaves, "leaf")}`,
      tab: "Tree",
      note: html`${drawnDepth ? `Drawn to depth ${drawnDepth}` : nothing}
        <button @click=${() => view.set({ look: "average" })}>Back to the average</button>`,
      subtree,
      linking,
    }),
  ];
}
