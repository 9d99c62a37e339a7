/** Where a tree's nodes go, and the zooming and panning of that. No drawing happens here. */

import { clamp } from "./geometry.js";
import { SPLIT } from "./subtree.js";

/**
 * @import { Box, Point } from "./geometry.js"
 *
 * @typedef {object} Place
 * @property {number} node
 * @property {number} key the same for the same left and right turns in any tree
 * @property {Place | null} parent
 * @property {Place[]} children none at a leaf or a fold
 * @property {number} depth
 * @property {number} across from 0 to 1
 * @property {number} x in pixels, once placed
 * @property {number} y
 *
 * @typedef {{ places: Place[], byWeight: Place[], tips: number, depth: number }} Layout
 * @typedef {{ zoom: number, left: number, top: number }} Viewport its corner, as shares of the tree
 */

const ROOMY_ROW = 48;
const MARGIN = { top: 18, bottom: 30, side: 6 };

/**
 * Space the tips evenly, with each parent between its children.
 * @param {import("./subtree.js").Subtree} subtree
 * @param {Set<number>} folded
 * @returns {Layout}
 */
export function layOut({ tree, role }, folded) {
  /**
   * @param {number} node
   * @param {Place | null} parent
   * @param {number} side
   * @returns {Place}
   */
  const place = (node, parent, side) => {
    const key = parent ? (Math.imul(parent.key, 0x9e3779b1) + side) | 0 : 1;
    const depth = parent ? parent.depth + 1 : 0;
    return { node, key, parent, children: [], depth, across: 0, x: 0, y: 0 };
  };
  const places = [];
  const waiting = [place(0, null, 0)];
  let [tips, depth] = [0, 0];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    places.push(next);
    depth = Math.max(depth, next.depth);
    if (role[next.node] === SPLIT && !folded.has(next.key)) {
      next.children = [place(tree.left[next.node], next, 1), place(tree.right[next.node], next, 2)];
      waiting.push(next.children[1], next.children[0]);
    } else next.across = tips++ + 0.5;
  }
  for (const each of places.toReversed()) {
    const [left, right] = each.children;
    each.across = left ? (left.across + right.across) / 2 : each.across / tips;
  }
  const byWeight = places.toSorted((a, b) => tree.weight[b.node] - tree.weight[a.node]);
  return { places, byWeight, tips, depth };
}

/**
 * Return the size of the whole tree in pixels at some zoom.
 * @param {Layout} layout
 * @param {Box} box
 * @param {number} zoom
 */
function sizeOf({ depth }, box, zoom) {
  const room = box.bottom - box.top - MARGIN.top - MARGIN.bottom;
  const height = Math.max(room, Math.min(room * zoom, ROOMY_ROW * depth));
  return { width: (box.right - box.left - 2 * MARGIN.side) * zoom, height, room };
}

/**
 * Give every place its pixels, and return the width that each tip has.
 * @param {Layout} layout
 * @param {Box} box
 * @param {Viewport} view
 */
export function position(layout, box, view) {
  const { width, height, room } = sizeOf(layout, box, view.zoom);
  view.left = clamp(view.left, 0, 1 - 1 / view.zoom);
  view.top = clamp(view.top, 0, 1 - room / height);
  const row = Math.min(height / Math.max(layout.depth, 1), 78);
  const spare = (height - row * layout.depth) / 3;
  for (const place of layout.places) {
    place.x = box.left + MARGIN.side + (place.across - view.left) * width;
    place.y = box.top + MARGIN.top + spare + place.depth * row - view.top * height;
  }
  return width / layout.tips;
}

/**
 * Move the tree by some pixels.
 * @param {Layout} layout
 * @param {Box} box
 * @param {Viewport} view
 * @param {number} dx
 * @param {number} dy
 */
export function pan(layout, box, view, dx, dy) {
  const { width, height } = sizeOf(layout, box, view.zoom);
  view.left -= dx / width;
  view.top -= dy / height;
}

/**
 * Zoom about a point that stays put.
 * @param {Layout} layout
 * @param {Box} box
 * @param {Viewport} view
 * @param {number} factor
 * @param {Point} at
 */
export function zoomBy(layout, box, view, factor, at) {
  const before = sizeOf(layout, box, view.zoom);
  const most = Math.max((150 * layout.tips * view.zoom) / before.width, layout.depth / 4, 2);
  view.zoom = clamp(view.zoom * factor, 1, most);
  const after = sizeOf(layout, box, view.zoom);
  const [x, y] = [at.x - box.left - MARGIN.side, Math.max(at.y - box.top - MARGIN.top, 0)];
  view.left += x / before.width - x / after.width;
  view.top += y / before.height - y / after.height;
}
