/** The part of a tree that is on show, and what to say about its nodes. */

import { count, percent } from "./format.js";
import { paletteOf } from "./palette.js";

/**
 * @typedef {import("#generated/kit.js").Boxes} Boxes
 * @typedef {import("#generated/kit.js").TreePicture} TreePicture
 *
 * @typedef {object} Subtree
 * @property {TreePicture} tree
 * @property {Uint8Array} role for each node: HIDDEN, LEAF or SPLIT
 * @property {number[]} leaves from left to right
 * @property {number[]} splits
 *
 * @typedef {object} Linking How the panels point at one node together.
 * @property {number | null} [hovered]
 * @property {number | null} [selected]
 * @property {(node: number | null) => void} [onHover]
 * @property {(node: number | null) => void} [onSelect]
 * @property {(node: number) => string[]} [more] further lines for a node's tooltip
 */

export const [HIDDEN, LEAF, SPLIT] = [0, 1, 2];

const MAX_CLASSES_NAMED = 3;

/** @type {WeakMap<TreePicture, Subtree>} */
const latest = new WeakMap();

/**
 * Return the subtree in which only some splits are made. While it stays the same it is the same
 * object, so that widgets can tell what need not be drawn again.
 * @param {TreePicture} tree
 * @param {(node: number) => boolean} isSplit
 * @returns {Subtree}
 */
export function subtreeOf(tree, isSplit = () => true) {
  /** @type {Subtree} */
  const subtree = { tree, role: new Uint8Array(tree.left.length), leaves: [], splits: [] };
  const waiting = [0];
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    const splits = tree.column[node] >= 0 && isSplit(node);
    subtree.role[node] = splits ? SPLIT : LEAF;
    (splits ? subtree.splits : subtree.leaves).push(node);
    if (splits) waiting.push(tree.right[node], tree.left[node]);
  }
  const before = latest.get(tree);
  if (before?.role.every((role, node) => role === subtree.role[node])) return before;
  latest.set(tree, subtree);
  return subtree;
}

/**
 * Return the nodes from the root down to one.
 * @param {TreePicture} tree
 * @param {number} node
 */
function pathTo(tree, node) {
  const path = [node];
  while (path[path.length - 1] !== 0) path.push(tree.parent[path[path.length - 1]]);
  return path.reverse();
}

/**
 * Return the node that the panels point at, if it is on show.
 * @param {Subtree} subtree
 * @param {Linking} linking
 */
export function pointedAt({ role }, { hovered, selected }) {
  return [hovered, selected].find((node) => typeof node === "number" && role[node]) ?? null;
}

/**
 * Return a node's conditions, less any that a later one implies.
 * @param {TreePicture} tree
 * @param {number} node
 */
export function ruleOf(tree, node) {
  const tightest = new Map();
  for (const step of pathTo(tree, node).slice(1)) {
    const parent = tree.parent[step];
    const side = Number.isNaN(tree.threshold[parent]) || tree.left[parent] === step;
    tightest.set(`${tree.column[parent]} ${side}`, tree.condition[step]);
  }
  return [...tightest.values()].join(" and ");
}

/**
 * Return each class that is in a node, with its share; nothing if the tree predicts a number.
 * @param {TreePicture} tree
 * @param {number} node
 * @returns {[kind: number, share: number][]}
 */
export function mixOf({ mix, left }, node) {
  if (!mix) return [];
  const classes = mix.length / left.length;
  return [...mix.slice(node * classes, (node + 1) * classes).entries()].filter(
    ([, share]) => share,
  );
}

/**
 * @param {Subtree} subtree
 * @param {number} node
 * @param {import("./partition.js").Scene} scene
 * @param {Linking} linking
 */
export function nodeTip({ tree, role }, node, { unit, response }, { more }) {
  const prediction = paletteOf(response).text(tree.value[node], tree.share?.[node]);
  const others = mixOf(tree, node)
    .filter(([kind]) => kind !== tree.value[node])
    .sort(([, a], [, b]) => b - a)
    .map(([kind, share]) => `${response.classes?.[kind]} (${percent(share)})`);
  const rest = others.length > MAX_CLASSES_NAMED ? " and others" : "";
  return {
    title: ruleOf(tree, node) || "The root",
    lines: [
      count(tree.weight[node], unit),
      `${role[node] === LEAF ? "predicts" : "as a leaf, would predict"} ${prediction}`,
      ...(others.length
        ? [`also holds ${others.slice(0, MAX_CLASSES_NAMED).join(", ")}${rest}`]
        : []),
      ...(more?.(node) ?? []),
    ],
  };
}

/**
 * Return the leaves as a table.
 * @param {Subtree} subtree
 * @param {import("./partition.js").Scene} scene
 */
export function leafTable({ tree, leaves }, { response }) {
  const { text } = paletteOf(response);
  return {
    head: ["Leaf", "Rows", "Prediction"],
    rows: leaves.map((leaf) => [
      ruleOf(tree, leaf) || "All rows",
      tree.weight[leaf],
      text(tree.value[leaf], tree.share?.[leaf]),
    ]),
  };
}
