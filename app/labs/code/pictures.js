/** The panels that draw what the student's code returned: on the data, and as a tree. */

import { html, nothing } from "lit";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, number } from "../../widgets/format.js";
import { surface } from "../../widgets/heat.js";
import { legend } from "../../widgets/legend.js";
import { cuts, partition, REGION_KEYS, regionPointer, regions } from "../../widgets/partition.js";
import { points } from "../../widgets/points.js";
import { leafTable, subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";
import { linkingOf } from "../kit/linking.js";
import { cells, outlined, sideCaptions, sides, threshold } from "./marks.js";

/**
 * @import { Drawing, View } from "#generated/labs/code.js"
 * @import { Plot } from "../../widgets/plot.js"
 * @import { Content, Panel } from "../kit/lab.js"
 *
 * @typedef {object} Picture
 * @property {Drawing | null} drawing
 * @property {number} at which of its models the orange line is at
 * @property {Content} origin says whose code drew it, if that needs saying
 */

/** @param {Picture} picture */
function subtreeIn({ drawing, at }) {
  const { tree, links } = drawing ?? {};
  return tree ? subtreeOf(tree, (node) => !links || links.presentFrom[node] <= at) : null;
}

/** In the free step a difference is the aim, and no fault. @param {View} view */
const ringColor = ({ settings }) => (settings.write === "impurity" ? "accent" : "bad");

/**
 * @param {View} view
 * @param {Picture} picture
 * @returns {Panel}
 */
export function dataPanel(view, picture) {
  const { drawing, origin } = picture;
  const { scene } = drawing ?? view.result;
  const { under = [], over = [], ...chart } = modelOn(view, picture);
  const isColoured = scene.y.column >= 0 && view.size !== "phone";
  return {
    id: "data",
    title: drawing ? "What the code returned" : "The data",
    tab: "Picture",
    note: html`${origin}${isColoured ? legend(scene.response) : nothing}`,
    figure: partition(scene, { ...chart, marks: [...under, points({ scene }), ...over] }),
  };
}

/**
 * @param {View} view
 * @param {Picture} picture
 * @returns {Omit<Plot, "x" | "y" | "marks"> & { under?: Plot["marks"], over?: Plot["marks"] }}
 */
function modelOn(view, picture) {
  const { drawing, at } = picture;
  const subtree = subtreeIn(picture);
  if (drawing?.cuts) return cutOn(view, drawing, drawing.cuts, at);
  if (drawing?.fits) {
    const { scene, fits } = drawing;
    const thin = { stroke: "train", width: 1, alpha: 0.55 };
    const members = fits.members.map((value) => surface(scene, { value }, thin));
    const what = members.length
      ? `of ${count(members.length, "tree")}`
      : `after ${count(at, "round")}`;
    return {
      description: `A curve shows the fit ${what}.`,
      under: members,
      over: [surface(scene, { value: fits.fits[at] }, { stroke: "cv" })],
      table: () => ({
        head: [scene.x.title, "Prediction"],
        rows: Array.from(fits.x, (x, i) => [x, fits.fits[at][i]]),
      }),
    };
  }
  if (!drawing || !subtree) return { description: "No code has drawn on it yet." };
  const { scene, ringed } = drawing;
  const ring = ringed !== null && outlined(subtree.tree, ringed, ringColor(view));
  const model = drawing.surface
    ? [
        cells(scene, drawing.surface),
        cuts(subtree.tree.cuts, () => true, { stroke: "on-data", width: 1.3 }),
      ]
    : [regions(scene, subtree)];
  return {
    description: `The tree divides them into ${count(subtree.leaves.length, "region")}.`,
    keys: REGION_KEYS,
    table: () => leafTable(subtree, scene),
    under: [...model, ring, regionPointer(scene, subtree, linkingOf(view))],
  };
}

/**
 * @param {View} view
 * @param {Drawing} drawing
 * @param {NonNullable<Drawing["cuts"]>} cuts
 * @param {number} at
 * @returns {ReturnType<typeof modelOn>}
 */
function cutOn({ set }, { scene }, cuts, at) {
  const { thresholds, total, chosen } = cuts;
  const cut = chosen ?? at;
  const [x, under] = [thresholds[cut], [sides(scene, cuts, cut)]];
  if (chosen !== null) {
    const text = `${scene.x.name} < ${number(x, 4)}`;
    return {
      description: `The code cuts at ${text}.`,
      under,
      over: [threshold(x, text)],
    };
  }
  const label = `Total ${number(total[cut])}`;
  const onMove = (/** @type {number} */ i, /** @type {boolean} */ isFinal) =>
    set({ at: i + 1 }, isFinal);
  return {
    description: `They are cut at ${number(x)}. ${label}.`,
    keys: CURSOR_KEYS,
    margins: { top: 26 },
    under,
    over: [
      ...sideCaptions(scene, cuts, cut),
      cursor({ stops: thresholds, index: cut, label, onMove }),
    ],
  };
}

/**
 * @param {View} view
 * @param {Picture} picture
 * @returns {Panel}
 */
export function treePanel(view, picture) {
  const { drawing, at, origin } = picture;
  const subtree = subtreeIn(picture);
  const card = { id: "tree", title: "The code's tree", tab: "Tree" };
  if (!drawing || !subtree)
    return {
      ...card,
      body: html`<p class="blank note">The tree appears here when your code has run.</p>`,
    };
  const { scene, ringed, links, difference } = drawing;
  const markOf = (/** @type {number} */ node) => {
    if (node === ringed) return { color: ringColor(view), isRinged: true };
    return links?.cut[at].includes(node) ? { color: "accent", dash: [4, 3] } : null;
  };
  return {
    ...card,
    note: html`${origin}`,
    figure: treeFigure({ subtree, scene, markOf, linking: linkingOf(view) }),
    body:
      difference && view.size !== "phone"
        ? html`<p class="note difference">${difference}</p>`
        : undefined,
  };
}

/**
 * Return the tree that the sum of squares grows, to set beside another impurity's.
 * @param {View} view
 * @param {import("#generated/kit.js").TreePicture} tree
 * @returns {Panel}
 */
export const usualPanel = ({ result: { scene } }, tree) => ({
  id: "usual",
  title: "By the sum of squares",
  tab: "Usual tree",
  figure: treeFigure({ subtree: subtreeOf(tree), scene }),
});
