/** Drawing a tree that has been laid out: branches, then as many labels as there is room for. */

import { boxAround, clamp, contains, overlaps } from "./geometry.js";
import { paletteOf } from "./palette.js";
import { SPLIT } from "./subtree.js";
import { ANSWERS, CAPTION_HEIGHT, drawLabel, labelOf } from "./tree-labels.js";

/**
 * @import { Pen, Style } from "./pen.js"
 * @import { Box } from "./geometry.js"
 * @import { Label } from "./tree-labels.js"
 * @import { Layout, Place } from "./tree-layout.js"
 * @import { TreeOptions } from "./tree.js"
 * @typedef {Map<Place, Label & Box>} Labels
 * @typedef {{ slot: number, labels: Labels }} Spacing the width for each tip, and the labels that fit
 */

/**
 * @param {Pen} pen
 * @param {Place} place
 * @param {Style} style
 */
function drawBranch(pen, { x, y, parent }, style) {
  if (!parent) return;
  const bend = Math.min(y, parent.y + 60);
  const corner = { x: x + 0.12 * (parent.x - x), y: parent.y + 0.1 * (bend - parent.y) };
  pen.shape((path) => {
    path.moveTo(parent.x, parent.y);
    path.bezierCurveTo(corner.x, parent.y, x, corner.y, x, bend);
    path.lineTo(x, y);
  }, style);
}

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {Layout} layout
 * @param {Spacing} spacing
 * @param {TreeOptions} options
 * @param {Place | undefined} pointed
 */
export function drawTree(pen, box, layout, { slot, labels }, options, pointed) {
  const { tree, role } = options.subtree;
  const palette = paletteOf(options.scene.response);
  // In steps of a quarter, so that most branches of a large tree are hairlines, which paint fastest.
  const thickness = (/** @type {Place} */ { node }) =>
    1 + Math.round((30 * tree.weight[node]) / tree.weight[0]) / 4;
  const isInView = (/** @type {Place} */ { x, y, parent }) =>
    parent &&
    Math.max(x, parent.x) > box.left &&
    Math.min(x, parent.x) < box.right &&
    y > box.top &&
    parent.y < box.bottom;
  const visible = layout.byWeight.slice(0, slot < 0.5 ? 2500 : undefined).filter(isInView);
  for (const place of visible)
    drawBranch(pen, place, { stroke: "branch", width: thickness(place) });
  // One path at a time: that under the pointer, or else the trail, or else the selected node's.
  const isHovered = pointed && pointed.node === options.linking?.hovered;
  const end = isHovered ? undefined : layout.places.find(({ node }) => node === options.trail);
  for (let place = end ?? pointed; place; place = place.parent ?? undefined) {
    drawBranch(pen, place, {
      stroke: "accent",
      width: Math.max(thickness(place) + 0.7, end ? 4.5 : 0),
    });
    if (end) drawBranch(pen, place, { stroke: "ink", width: 2, dash: [5, 3] });
  }

  for (const place of [layout.places[0], ...visible]) {
    if (labels.has(place)) continue;
    const { node } = place;
    const mark = options.markOf?.(node);
    const size = clamp(slot / 2 - 1, 1.6, 6);
    if (role[node] !== SPLIT) {
      const fill = palette.point(tree.value[node]);
      const kind = palette.kind(tree.value[node]);
      pen.marker(place, size, { fill, stroke: "branch", width: 0.6 }, kind);
    } else if (mark || !place.children.length || slot > 14) {
      pen.marker(place, 3.5, { fill: mark?.color ?? "card", stroke: mark?.color ?? "muted" });
    }
  }
  for (const [place, label] of labels)
    drawLabel(pen, place.node, label, options, place === pointed);
  if (pointed && !labels.has(pointed)) pen.marker(pointed, 6.5, { stroke: "accent", width: 2.5 });
  drawAnswers(pen, layout.places[0], labels);
}

/**
 * Label a large tree's nodes, those with most rows first, leaving out any that would touch another.
 * @param {Pen} pen
 * @param {Box} box
 * @param {Layout} layout
 * @param {number} slot
 * @param {TreeOptions} options
 */
export function chooseLabels(pen, box, layout, slot, options) {
  const format = {
    isTight: slot < 70,
    leafWidth: Math.max(slot - 10, 30),
    captionWidth: slot - 5,
    hasCounts: true,
  };
  /** @type {Labels} */
  const labels = new Map();
  /** @type {Box[]} */
  const taken = [];
  let tries = 0;
  for (const place of layout.byWeight) {
    const isLeaf = options.subtree.role[place.node] !== SPLIT;
    if (!contains(box, place) || (isLeaf && slot < 36)) continue;
    if (++tries > 90) break;
    const label = labelOf(pen, options, place, format);
    const { width, height, span } = label;
    const half = span / 2 + 1 + (place.parent ? 0 : ANSWERS.width);
    const at = { x: clamp(place.x, box.left + half, box.right - half), y: place.y };
    const room = boxAround(at, 2 * half, height + 2);
    if (label.caption) room.bottom += CAPTION_HEIGHT;
    const isCrowded = slot < 16 && !isLeaf && place.depth > 0 && spanOf(place) < 0.3 * width;
    if (isCrowded || room.top < box.top || room.bottom > box.bottom) continue;
    if (taken.some((other) => overlaps(other, room))) continue;
    taken.push(room);
    labels.set(place, { ...label, ...boxAround(at, width, height) });
  }
  return labels;
}

/** @param {Place} place */
const spanOf = ({ children: [left, right] }) => (left ? right.x - left.x : Infinity);

/**
 * Say which way is yes, at the root.
 * @param {Pen} pen
 * @param {Place} root
 * @param {Labels} labels
 */
function drawAnswers(pen, root, labels) {
  const label = labels.get(root);
  if (!label || !root.children.length) return;
  const type = { color: "muted", halo: true };
  pen.text("yes", label.left - 5, root.y - 10, { ...type, align: "right" });
  pen.text("no", label.right + 5, root.y - 10, type);
}
