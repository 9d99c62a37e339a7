/** The panels that draw a model over the data: its regions or its surface, on a slice of the rest. */

import { html, nothing } from "lit";
import { count } from "../../widgets/format.js";
import { legend } from "../../widgets/legend.js";
import { partition, regionsChart } from "../../widgets/partition.js";
import { points } from "../../widgets/points.js";
import { treeFigure } from "../../widgets/tree.js";
import { sliceControls } from "./slice.js";

/**
 * @import { Scene } from "#generated/kit.js"
 * @import { Plot } from "../../widgets/plot.js"
 * @import { Linking, Subtree } from "../../widgets/subtree.js"
 * @import { Content, Panel } from "./lab.js"
 * @typedef {{ result: { scene: Scene }, set: (changes: { x?: string, y?: string, row?: number }) => void }} View
 * @typedef {Pick<Panel, "id" | "title" | "note" | "tab" | "height"> & { caption?: Content }} Card
 */

/**
 * Return a panel of any marks on the data's plane, with its legend and the pickers of its axes.
 * @param {View} view
 * @param {Card & Omit<Plot, "x" | "y">} options
 * @returns {Panel}
 */
export function planePanel(
  { result: { scene }, set },
  { id, title, note, tab, height, caption, ...chart },
) {
  return {
    id,
    title,
    tab,
    note: note ?? legend(scene.response),
    height: height ?? 24,
    body: html`${sliceControls(scene, set)}${caption ? html`<p class="note">${caption}</p>` : nothing}`,
    figure: partition(scene, chart),
  };
}

/**
 * Return the data's points as a mark. On a slice, a click moves it to that row.
 * @param {View} view
 * @param {Int32Array} [counts] the copies of each row in a resample
 */
export function slicePoints({ result: { scene }, set }, counts) {
  const onPick =
    scene.heldRow === null ? undefined : (/** @type {number} */ row) => set({ row: row + 1 });
  return points({ scene, counts, ringed: scene.heldRow, onPick });
}

/**
 * Return a panel of a tree's regions, linked to the panel of its nodes.
 * @param {View} view
 * @param {Card & { subtree: Subtree, linking: Linking, description?: string, counts?: Int32Array, marks?: Plot["marks"] }} options
 *   `marks` go between the regions and the points.
 */
export function partitionPanel(view, { subtree, linking, counts, marks, ...card }) {
  const { scene } = view.result;
  return planePanel(view, {
    description: `The tree divides them into ${count(subtree.leaves.length, "region")}.`,
    ...card,
    ...regionsChart(scene, subtree, linking, slicePoints(view, counts), marks),
  });
}

/**
 * Return a panel of a tree's nodes.
 * @param {Pick<View, "result">} view
 * @param {Omit<Panel, "figure"> & Omit<Parameters<typeof treeFigure>[0], "scene">} options
 * @returns {Panel}
 */
export function treePanel({ result: { scene } }, { id, title, note, tab, body, height, ...tree }) {
  return { id, title, note, tab, body, height, figure: treeFigure({ ...tree, scene }) };
}
