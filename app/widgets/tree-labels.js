/** The labels of a tree's nodes: their words and sizes, and how they are drawn. */

import { count } from "./format.js";
import { boxAround } from "./geometry.js";
import { paletteOf } from "./palette.js";
import { mixOf, SPLIT } from "./subtree.js";

/**
 * @import { Pen } from "./pen.js"
 * @import { Box } from "./geometry.js"
 * @import { Place } from "./tree-layout.js"
 * @import { TreeOptions } from "./tree.js"
 *
 * @typedef {object} Label
 * @property {string[]} lines
 * @property {number} width
 * @property {number} height
 * @property {string} caption written beneath it, unless empty
 * @property {number} span the width of the label or of its caption, whichever is more
 *
 * @typedef {object} Format
 * @property {boolean} [isTight] with little padding
 * @property {boolean} [isWrapped] with a question on two lines
 * @property {number} [maxWidth] of a line of a question
 * @property {number} [leafWidth] the most for a prediction
 * @property {number} [captionWidth] the most for a leaf's caption
 * @property {boolean} [hasCounts] whether a leaf with no other caption says how many rows it has
 */

export const CAPTION_HEIGHT = 16;

/** The room on each side of the root for "yes" and "no", and above it. */
export const ANSWERS = { width: 27, height: 5 };

const [LINE, MIX_HEIGHT] = [13, 6];
const SPLIT_TYPE = { weight: 500, align: /** @type {const} */ ("center") };
const LEAF_TYPE = { weight: 650, align: /** @type {const} */ ("center"), color: "on-data" };

/**
 * @param {Pen} pen
 * @param {TreeOptions} options
 * @param {Place} place
 * @param {Format} format
 * @returns {Label}
 */
export function labelOf(pen, options, place, format) {
  const { subtree, scene, markOf, captionOf } = options;
  const { isTight, isWrapped, maxWidth = 260, leafWidth = 160, captionWidth = 0 } = format;
  const { tree, role } = subtree;
  const { node } = place;
  const padding = isTight ? 4 : 11;
  /** @type {(lines: string[], width: number, height: number, caption?: string) => Label} */
  const label = (lines, width, height, caption = "") => {
    const span = Math.max(width, caption ? pen.measure(caption) + 4 : 0);
    return { lines, width, height, caption, span };
  };
  if (role[node] === SPLIT) {
    const question = [markOf?.(node)?.symbol, tree.condition[tree.left[node]]].filter(Boolean);
    const parts = isWrapped ? halves(question.join(" ")) : [question.join(" ")];
    const lines = parts.map((part) => pen.fit(part, { ...SPLIT_TYPE, maxWidth }));
    const width = Math.max(...lines.map((line) => pen.measure(line, SPLIT_TYPE)));
    const caption = place.children.length ? "" : `+ ${count(leavesBelow(subtree, node), "leaf")}`;
    return label(lines, width + (isTight ? 10 : 20), LINE * lines.length + padding, caption);
  }
  const palette = paletteOf(scene.response);
  const texts = [palette.text(tree.value[node]), ...palette.abbreviations(tree.value[node])];
  const text =
    texts.find((each) => pen.measure(each, LEAF_TYPE) <= leafWidth) ??
    pen.fit(texts[texts.length - 1], { ...LEAF_TYPE, maxWidth: leafWidth });
  const captions = [
    ...(captionOf?.(node) ?? []),
    ...(format.hasCounts ? [count(tree.weight[node], scene.unit)] : []),
  ];
  return label(
    [text],
    pen.measure(text, LEAF_TYPE) + (isTight ? 7 : 24),
    LINE + padding + (mixOf(tree, node).length ? MIX_HEIGHT : 0),
    captions.find((each) => pen.measure(each) <= captionWidth),
  );
}

/**
 * Return a question's predictor, and the rest of it.
 * @param {string} question
 */
const halves = (question) => /^(.+?) ((?:<|in|is) .+)$/.exec(question)?.slice(1) ?? [question];

/**
 * @param {import("./subtree.js").Subtree} subtree
 * @param {number} node
 */
function leavesBelow({ tree, role }, node) {
  const below = [node];
  for (const each of below) if (role[each] === SPLIT) below.push(tree.left[each], tree.right[each]);
  return (below.length + 1) / 2;
}

/**
 * @param {Pen} pen
 * @param {number} node
 * @param {Label & Box} label
 * @param {TreeOptions} options
 * @param {boolean} isPointed
 */
export function drawLabel(pen, node, label, { subtree, scene, markOf }, isPointed) {
  const { tree, role } = subtree;
  const [x, y] = [(label.left + label.right) / 2, (label.top + label.bottom) / 2];
  const mark = markOf?.(node);
  const edge = isPointed
    ? { stroke: "accent", width: 2.5 }
    : mark && { stroke: mark.color, width: 1.8, dash: mark.dash };
  if (mark?.isRinged) {
    const ring = boxAround({ x, y }, label.width + 8, label.height + 7);
    pen.rect(ring, { stroke: mark.color, width: 2.5 }, role[node] === SPLIT ? 14 : 8);
  }
  if (role[node] === SPLIT) {
    const radius = label.lines.length > 1 ? 8 : label.height / 2;
    pen.rect(label, { fill: "card", stroke: "train", width: 0.8, ...edge }, radius);
    label.lines.forEach((line, i) => {
      pen.text(line, x, y + LINE * (i - (label.lines.length - 1) / 2), SPLIT_TYPE);
    });
  } else {
    const palette = paletteOf(scene.response);
    const mix = mixOf(tree, node);
    pen.rect(label, { fill: palette.area(tree.value[node], tree.share?.[node]), ...edge }, 5);
    pen.text(label.lines[0], x, y - (mix.length ? MIX_HEIGHT / 2 : 0), LEAF_TYPE);
    const bar = boxAround({ x, y: label.bottom - MIX_HEIGHT + 0.5 }, label.width - 7, 5);
    let left = bar.left;
    for (const [kind, share] of mix) {
      const right = left + share * (bar.right - bar.left);
      pen.rect({ ...bar, left, right }, { fill: palette.point(kind) });
      left = right;
    }
  }
  if (label.caption) {
    pen.text(label.caption, x, label.bottom + 9, { color: "muted", align: "center", halo: true });
  }
}
