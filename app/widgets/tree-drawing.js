/** Drawing a tree that has been laid out: branches, then as many labels as there is room for. */

import { count, whole } from "./format.js";
import { paletteOf } from "./palette.js";
import { boxAround, clamp, contains, overlaps } from "./pen.js";
import { SPLIT } from "./subtree.js";

/**
 * @import { Box, Pen, Style } from "./pen.js"
 * @import { Layout, Place } from "./tree-layout.js"
 * @import { TreeOptions } from "./tree.js"
 * @typedef {{ slot: number, isShallow: boolean }} Spacing
 */

const HEIGHT = 24;
const SPLIT_TYPE = { weight: 500, align: /** @type {const} */ ("center"), maxWidth: 260 };
const LEAF_TYPE = { weight: 650, align: /** @type {const} */ ("center"), color: "on-data" };

/** @param {Pen} pen @param {Place} place @param {Style} style */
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
 * Draw a tree, and return the box of each node that got a label.
 * @param {Pen} pen @param {Box} box @param {Layout} layout @param {Spacing} spacing
 * @param {TreeOptions} options @param {Place | undefined} pointed
 */
export function drawTree(pen, box, layout, spacing, options, pointed) {
  const { tree, role } = options.subtree;
  const palette = paletteOf(options.scene.response);
  const thickness = (/** @type {Place} */ { node }) =>
    1 + (7.5 * tree.weight[node]) / tree.weight[0];
  const isInView = (/** @type {Place} */ { x, y, parent }) =>
    parent &&
    Math.max(x, parent.x) > box.left &&
    Math.min(x, parent.x) < box.right &&
    y > box.top &&
    parent.y < box.bottom;
  const visible = layout.byWeight.slice(0, spacing.slot < 0.5 ? 2500 : undefined).filter(isInView);
  for (const place of visible)
    drawBranch(pen, place, { stroke: "branch", width: thickness(place) });
  for (let place = pointed; place; place = place.parent ?? undefined) {
    drawBranch(pen, place, { stroke: "accent", width: thickness(place) + 0.7 });
  }
  const end = options.trail ? layout.places.find(({ node }) => node === options.trail) : undefined;
  for (let place = end; place; place = place.parent ?? undefined) {
    drawBranch(pen, place, { stroke: "ink", width: 3.5, dash: [5, 3] });
  }

  const labels = chooseLabels(pen, box, layout, spacing, options);
  for (const place of [layout.places[0], ...visible]) {
    if (labels.has(place)) continue;
    const { node } = place;
    const mark = options.markOf?.(node);
    const size = clamp(spacing.slot / 2 - 1, 1.6, 6);
    if (role[node] !== SPLIT) {
      const fill = palette.point(tree.value[node]);
      const kind = palette.kind(tree.value[node]);
      pen.marker(place, size, { fill, stroke: "branch", width: 0.6 }, kind);
    } else if (mark || !place.children.length || spacing.slot > 14) {
      pen.marker(place, 3.5, { fill: mark?.color ?? "card", stroke: mark?.color ?? "muted" });
    }
  }
  for (const [place, label] of labels) drawLabel(pen, place, label, options, place === pointed);
  if (pointed && !labels.has(pointed)) pen.marker(pointed, 6.5, { stroke: "accent", width: 2.5 });
  drawAnswers(pen, layout.places[0], labels);
  return labels;
}

/** @typedef {Box & { text: string, caption?: string }} Label */

/**
 * Label the nodes with most rows first, leaving out any label that would touch another.
 * @param {Pen} pen @param {Box} box @param {Layout} layout @param {Spacing} spacing @param {TreeOptions} options
 */
function chooseLabels(pen, box, layout, { slot }, { subtree, scene, markOf, captionOf }) {
  const { tree, role } = subtree;
  const palette = paletteOf(scene.response);
  /** @type {Map<Place, Label>} */
  const labels = new Map();
  /** @type {Box[]} */
  const taken = [];
  let tries = 0;
  for (const place of layout.byWeight) {
    const { node } = place;
    const isLeaf = role[node] !== SPLIT;
    if (!contains(box, place) || (isLeaf && slot < 36)) continue;
    if (++tries > 90) break;
    const mark = markOf?.(node)?.symbol;
    const rule = `${mark ? `${mark} ` : ""}${tree.condition[tree.left[node]]}`;
    const text = isLeaf
      ? leafText(pen, palette, tree.value[node], Math.max(slot - 7, 30))
      : pen.fit(rule, SPLIT_TYPE);
    const natural = pen.measure(text, isLeaf ? LEAF_TYPE : SPLIT_TYPE);
    const width = isLeaf ? Math.max(Math.min(natural + 26, slot - 3), natural + 4) : natural + 20;
    const x = clamp(place.x, box.left + width / 2 + 1, box.right - width / 2 - 1);
    const rows = whole(tree.weight[node]);
    const captions = isLeaf
      ? [...(captionOf?.(node) ?? []), `n = ${rows}`, rows]
      : place.children.length
        ? []
        : [`+ ${count(leavesBelow(subtree, node), "leaf")}`];
    const caption = captions.find((each) => !isLeaf || pen.measure(each) < slot - 5);
    const label = { ...boxAround({ x, y: place.y }, width, HEIGHT), text, caption };
    const room = { ...label, left: label.left - 1, right: label.right + 1 };
    room.bottom += caption ? 17 : 2;
    const isCrowded = slot < 16 && !isLeaf && place.depth > 0 && spanOf(place) < 0.3 * width;
    if (isCrowded || label.top < box.top || room.bottom > box.bottom) continue;
    if (taken.some((other) => overlaps(other, room))) continue;
    taken.push(room);
    labels.set(place, label);
  }
  return labels;
}

/**
 * Return the fullest way to write a leaf's prediction that fits a width.
 * @param {Pen} pen
 * @param {ReturnType<typeof paletteOf>} palette
 * @param {number} value
 * @param {number} maxWidth
 */
function leafText(pen, palette, value, maxWidth) {
  const texts = [palette.text(value), ...palette.abbreviations(value)];
  const text = texts.find((each) => pen.measure(each, LEAF_TYPE) <= maxWidth);
  return text ?? pen.fit(texts[texts.length - 1], { ...LEAF_TYPE, maxWidth });
}

/** @param {Place} place */
const spanOf = ({ children: [left, right] }) => (left ? right.x - left.x : Infinity);

/** @param {import("./subtree.js").Subtree} subtree @param {number} node */
function leavesBelow({ tree, role }, node) {
  const below = [node];
  for (const each of below) if (role[each] === SPLIT) below.push(tree.left[each], tree.right[each]);
  return (below.length + 1) / 2;
}

/** @param {Pen} pen @param {Place} place @param {Label} label @param {TreeOptions} options @param {boolean} isPointed */
function drawLabel(pen, { node, y }, label, { subtree, scene, markOf }, isPointed) {
  const { tree, role } = subtree;
  const [mark, x] = [markOf?.(node), (label.left + label.right) / 2];
  const edge = isPointed
    ? { stroke: "accent", width: 2.5 }
    : mark && { stroke: mark.color, width: 1.8, dash: mark.dash };
  if (role[node] === SPLIT) {
    pen.rect(label, { fill: "card", stroke: "train", width: 0.8, ...edge }, HEIGHT / 2);
    pen.text(label.text, x, y, SPLIT_TYPE);
  } else {
    const fill = paletteOf(scene.response).area(tree.value[node], tree.share?.[node]);
    pen.rect(label, { fill, ...edge }, 6);
    pen.text(label.text, x, y, LEAF_TYPE);
  }
  if (label.caption)
    pen.text(label.caption, x, y + 22, { color: "muted", align: "center", halo: true });
}

/** Say which way is yes, at the root. @param {Pen} pen @param {Place} root @param {Map<Place, Label>} labels */
function drawAnswers(pen, root, labels) {
  const label = labels.get(root);
  if (!label || !root.children.length) return;
  pen.text("yes", label.left - 6, root.y - 13, { color: "muted", align: "right" });
  pen.text("no", label.right + 6, root.y - 13, { color: "muted" });
}
