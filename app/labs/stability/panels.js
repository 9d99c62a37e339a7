/** The stability lab's linked panels. */

import { html } from "lit";
import { count, percent } from "../../widgets/format.js";
import { gallery } from "../../widgets/gallery.js";
import { cellAt, heat } from "../../widgets/heat.js";
import { legend, rampLegend } from "../../widgets/legend.js";
import { doubtColor } from "../../widgets/palette.js";
import { cuts, partition, REGION_KEYS, regionPointer, regions } from "../../widgets/partition.js";
import { clamp } from "../../widgets/pen.js";
import { points } from "../../widgets/points.js";
import { leafTable, SPLIT, subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";
import { sliceControls } from "../kit/data.js";
import { linkingOf } from "../kit/linking.js";
import { movementText, openTree, ruleAt } from "./reading.js";
import { rootsPanel } from "./roots.js";

/**
 * @import { Mark } from "../../widgets/plot.js"
 * @import { Linking } from "../../widgets/subtree.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { View } from "../stability.js"
 * @typedef {ReturnType<typeof openTree>} Open
 */

/** @param {View} view */
export function panels(view) {
  const open = openTree(view);
  /** @type {Linking} */
  const linking = {
    ...linkingOf(view, `tree ${open.number}`),
    more: (node) =>
      open.number || open.subtree.role[node] !== SPLIT
        ? []
        : [`its split survives in ${percent(view.result.survival[node])} of resamples`],
  };
  return [
    rootsPanel(view),
    mapPanel(view, open, linking),
    treePanel(view, open, linking),
    galleryPanel(view, open),
  ];
}

/** Every resample's cuts, each so faint that only agreement makes a dark line. @param {View} view @returns {Mark} */
function overlay({ result: { cuts: all, overlaid } }) {
  const style = { stroke: "on-data", width: 1.5, alpha: clamp(7 / overlaid, 0.02, 0.3) };
  return {
    draw: ({ pen, memory, area, x, y }) =>
      pen.layer(memory, "cuts", [all], (own) => {
        own.rect(area, { fill: doubtColor(0) });
        all.x0.forEach((x0, i) => {
          own.line(x(x0), y(all.y0[i]), x(all.x1[i]), y(all.y1[i]), style);
        });
      }),
  };
}

/** @param {View} view @param {string} title @returns {Mark} */
function movementMap(view, title) {
  const { grid, byChance } = view.result.movement;
  const isSquare = view.result.scene.y.column >= 0;
  return {
    draw(stage) {
      heat(grid.length, isSquare, (cell) => doubtColor(grid[cell] / byChance)).draw(stage);
      return {
        tip(at) {
          const cell = cellAt(grid.length, isSquare, stage.area, at);
          return cell === null ? null : { at, title: `${title} ${movementText(view, grid[cell])}` };
        },
      };
    },
  };
}

/** @param {View} view @param {Open} open @param {Linking} linking @returns {Panel} */
function mapPanel(view, { number, subtree }, linking) {
  const { scene, grown, overlaid, movement } = view.result;
  const isMovement = view.settings.map === "movement";
  const measure = view.dataset.isClasses ? "Trees outvoted" : "SD of predictions";
  const whose = number ? `resample ${number}` : "the original tree";
  const pointer = regionPointer(scene, subtree, linking);
  const onPick = (/** @type {number} */ row) => view.set({ row: row + 1 });
  return {
    id: "map",
    title: isMovement ? "Movement" : "All the cuts",
    note: isMovement
      ? rampLegend(measure, ["0", movementText(view, movement.byChance)], doubtColor)
      : legend(scene.response),
    height: 24,
    body: html`${sliceControls(scene, view.set)}<p class="note">Orange dashes: ${whose}.</p>`,
    figure: partition(scene, {
      description: isMovement
        ? `${measure} over ${count(grown, "resample")}: ${movementText(view, movement.mean)} on average.`
        : `The cuts of ${count(overlaid, "resample")} are overlaid, with those of ${whose}.`,
      keys: REGION_KEYS,
      table: () => leafTable(subtree, scene),
      marks: [
        isMovement ? movementMap(view, measure) : overlay(view),
        cuts(subtree.tree.cuts, () => true, { stroke: "accent", width: 2.5, dash: [4, 6] }),
        isMovement ? { draw: (stage) => ({ ...pointer.draw(stage), tip: undefined }) } : pointer,
        points({
          scene,
          ringed: scene.heldRow,
          onPick: scene.heldRow === null ? undefined : onPick,
        }),
      ],
    }),
  };
}

/** @param {View} view @param {Open} open @param {Linking} linking @returns {Panel} */
function treePanel({ result: { scene, tree, survival } }, { number, subtree, isRepeat }, linking) {
  if (number) {
    const markOf = (/** @type {number} */ node) =>
      isRepeat(node) ? { color: "good", symbol: "✓" } : null;
    return {
      id: "tree",
      title: `Tree of resample ${number}`,
      note: "✓ repeats a split of the original tree",
      figure: treeFigure({ subtree, scene, linking, markOf }),
    };
  }
  const markOf = (/** @type {number} */ node) => {
    if (subtree.role[node] !== SPLIT) return null;
    const look = survival[node] >= 0.5 ? { color: "good" } : { color: "train", dash: [4, 3] };
    return { ...look, symbol: `${percent(survival[node])} ·` };
  };
  const figure = treeFigure({ subtree, scene, linking, markOf });
  const rows = subtree.splits.map((node) => [ruleAt(tree, node), percent(survival[node])]);
  return {
    id: "tree",
    title: "Original tree",
    note: "How often each split survives · Dashed: under 50%",
    figure: {
      ...figure,
      description: `${figure.description} ${rows.map((row) => `${row.join(" survives in ")}.`).join(" ")}`,
      table: () => ({ head: ["Split", "Survives in"], rows }),
    },
  };
}

/** @param {View} view @param {Open} open @returns {Panel} */
function galleryPanel({ result: { scene, tree, gallery: resamples }, set }, { number }) {
  const trees = [tree, ...resamples];
  return {
    id: "gallery",
    title: "Gallery",
    note: `The first ${count(resamples.length, "resample")}, named by their first splits`,
    figure: gallery({
      description: `The partitions of ${count(trees.length, "tree")}. Number ${number} is open; it starts with ${ruleAt(trees[number])}.`,
      scene,
      length: trees.length,
      tile: (i) => ({
        caption: i ? ruleAt(trees[i]) : "Original",
        marks: [regions(scene, subtreeOf(trees[i]))],
      }),
      inputs: [resamples],
      selected: number,
      onSelect: (opened) => set({ opened }),
    }),
  };
}
