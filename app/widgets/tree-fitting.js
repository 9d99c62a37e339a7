/** Placing a small tree so that every node has its label, in the roomiest format that fits. */

import { ANSWERS, CAPTION_HEIGHT } from "./tree-labels.js";

/**
 * @import { Box } from "./geometry.js"
 * @import { Format, Label } from "./tree-labels.js"
 * @import { Layout, Place } from "./tree-layout.js"
 * @typedef {Map<Place, Label>} Labels
 * @typedef {[left: number, right: number][]} Contour a branch's reach on each row, from its top node
 */

const MAX_TIPS = 32;
const ROW_GAP = { least: 3, roomy: 12, most: 60 };
const ROOMY = { leaf: 92, letter: 6, row: 84, inset: 110 };
const [GAP, MARGIN] = [3, 3];

/**
 * From roomy to tight. Questions take two lines on the rows that have `wrapsAt` nodes or more.
 * @type {(Format & { isAligned?: boolean, wrapsAt?: number })[]}
 */
const FORMATS = [
  { isAligned: true, captionWidth: 200, hasCounts: true },
  { captionWidth: 200, hasCounts: true },
  ...[{ captionWidth: 100, hasCounts: true }, { captionWidth: 70 }, {}].flatMap((captions) =>
    [Infinity, 6, 4, 1].map((wrapsAt) => ({ isTight: true, wrapsAt, ...captions })),
  ),
  ...[110, 70].flatMap((maxWidth) =>
    [Infinity, 4, 1].map((wrapsAt) => ({ isTight: true, wrapsAt, maxWidth, leafWidth: 70 })),
  ),
];

/**
 * Return roughly the room that a small tree takes in the roomiest format, with a split's inset.
 * @param {import("./subtree.js").Subtree} subtree
 */
export function roomFor({ tree, leaves, splits }) {
  if (leaves.length > MAX_TIPS) return undefined;
  /** @type {(node: number) => number} */
  const rowsTo = (node) => (node ? 1 + rowsTo(tree.parent[node]) : 1);
  const letters = Math.max(0, ...splits.map((node) => tree.condition[tree.left[node]].length));
  return {
    width: (leaves.length + 1) * Math.max(ROOMY.leaf, ROOMY.letter * letters),
    height: Math.max(...leaves.map(rowsTo)) * ROOMY.row + ROOMY.inset,
  };
}

/**
 * Give every place its pixels and return the labels; or return null if they cannot all fit.
 * @param {Layout} layout
 * @param {Box} box
 * @param {(place: Place, format: Format) => Label} labelOf
 */
export function fit(layout, box, labelOf) {
  if (layout.tips > MAX_TIPS) return null;
  const nodesAtDepth = Array(layout.depth + 1).fill(0);
  for (const { depth } of layout.places) nodesAtDepth[depth]++;
  for (const { isAligned, wrapsAt = Infinity, ...format } of FORMATS) {
    /** @type {Labels} */
    const labels = new Map();
    for (const place of layout.places) {
      labels.set(
        place,
        labelOf(place, { ...format, isWrapped: nodesAtDepth[place.depth] >= wrapsAt }),
      );
    }
    const rowOf = (/** @type {Place} */ { children, depth }) =>
      isAligned && !children.length ? layout.depth : depth;
    const gap = placeDown(labels, box, rowOf);
    if (gap < (format.isTight ? ROW_GAP.least : ROW_GAP.roomy)) continue;
    if (placeAcross(labels, box, rowOf, gap)) return labels;
  }
  return null;
}

/**
 * Space the rows evenly, and return the gap between them.
 * @param {Labels} labels
 * @param {Box} box
 * @param {(place: Place) => number} rowOf
 */
function placeDown(labels, box, rowOf) {
  /** @type {number[]} */
  const heights = [];
  for (const [place, { height }] of labels) {
    heights[rowOf(place)] = Math.max(heights[rowOf(place)] ?? 0, height);
  }
  const last = heights.length - 1;
  const hasFoot = [...labels].some(([place, { caption }]) => caption && rowOf(place) === last);
  const margins = 2 * MARGIN + ANSWERS.height + (hasFoot ? CAPTION_HEIGHT : 0);
  const spare = box.bottom - box.top - margins - heights.reduce((sum, height) => sum + height);
  const gap = Math.min(spare / Math.max(last, 1), ROW_GAP.most);
  let top = box.top + MARGIN + ANSWERS.height + (spare - gap * last) / 3;
  const middles = heights.map((height) => {
    top += height + gap;
    return top - gap - height / 2;
  });
  for (const place of labels.keys()) place.y = middles[rowOf(place)];
  return gap;
}

/**
 * Push each pair of branches as close as their labels allow (Reingold and Tilford's layout), then
 * stretch the tree over the box. Return whether it fits.
 * @param {Labels} labels with parents before their children
 * @param {Box} box
 * @param {(place: Place) => number} rowOf
 * @param {number} rowGap
 */
function placeAcross(labels, box, rowOf, rowGap) {
  /** @type {Map<Place, Contour>} */
  const contours = new Map();
  /** @type {Map<Place, number>} from a parent to each of its children */
  const offsets = new Map();
  const halfOf = (/** @type {Place} */ place) =>
    (labels.get(place)?.span ?? 0) / 2 + (place.parent ? 0 : ANSWERS.width);
  for (const [place, { caption }] of [...labels].reverse()) {
    const [left = [], right = []] = place.children.map((child) => contours.get(child));
    const needed = left.map(([, end], row) => (right[row] ? end - right[row][0] + GAP : 0));
    const offset = Math.max(0, ...needed) / 2;
    /** @type {Contour} */
    const below = Array.from({ length: Math.max(left.length, right.length) }, (_, row) => [
      left[row] ? left[row][0] - offset : right[row][0] + offset,
      right[row] ? right[row][1] + offset : left[row][1] - offset,
    ]);
    // A leaf also takes the rows that its branch runs down, and the next if its caption reaches it.
    const rows = 1 + rowOf(place) - place.depth + (caption && rowGap < CAPTION_HEIGHT + 2 ? 1 : 0);
    contours.set(place, [...Array(rows).fill([-halfOf(place), halfOf(place)]), ...below]);
    offsets.set(place, offset);
  }
  const places = [...labels.keys()];
  for (const place of places) {
    const { parent } = place;
    const side = parent?.children[0] === place ? -1 : 1;
    place.x = parent ? parent.x + side * (offsets.get(parent) ?? 0) : 0;
  }

  const room = box.right - box.left - 2 * MARGIN;
  let stretch = 2.4;
  for (const a of places) {
    for (const b of places) {
      if (b.x > a.x) stretch = Math.min(stretch, (room - halfOf(a) - halfOf(b)) / (b.x - a.x));
    }
  }
  const left = Math.min(...places.map((place) => stretch * place.x - halfOf(place)));
  const right = Math.max(...places.map((place) => stretch * place.x + halfOf(place)));
  for (const place of places) {
    place.x = stretch * place.x + (box.left + box.right - left - right) / 2;
  }
  return stretch >= 1 && right - left <= room + 0.5;
}
