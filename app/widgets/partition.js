/** A tree's regions and cuts as marks, and the plot of a data set that they go in. */

import { count } from "./format.js";
import { clamp, contains } from "./geometry.js";
import { paletteOf } from "./palette.js";
import { plot } from "./plot.js";
import { LEAF, leafTable, nodeTip, pointedAt, SPLIT } from "./subtree.js";

/**
 * @import { Pen, Style } from "./pen.js"
 * @import { Box, Point } from "./geometry.js"
 * @import { Mark, Plot, Stage } from "./plot.js"
 * @import { Boxes, Linking, Subtree } from "./subtree.js"
 * @typedef {import("#generated/kit.js").Scene} Scene
 */

export const REGION_KEYS = "Left and right arrows go through the regions.";

/**
 * Return a plot on a scene's axes.
 * @param {Scene} scene
 * @param {Omit<Plot, "x" | "y">} options
 */
export function partition(scene, options) {
  const rows = count(scene.points.x.length, scene.unit);
  return plot({
    x: scene.x,
    y: scene.y,
    ...options,
    margins: { grid: false, top: 8, ...options.margins },
    description: `${scene.y.title} against ${scene.x.title}, for ${rows}. ${options.description}`,
  });
}

/**
 * @param {Pick<Stage, "x" | "y">} scales
 * @param {Boxes} boxes
 * @param {number} i
 * @returns {Box}
 */
export const boxAt = ({ x, y }, { x0, y0, x1, y1 }, i) => ({
  left: x(x0[i]),
  right: x(x1[i]),
  top: y(y1[i]),
  bottom: y(y0[i]),
});

/**
 * The leaves' regions in their colours, with the cuts between them. A new tree fades in.
 * @param {Scene} scene
 * @param {Subtree} subtree
 * @returns {Mark}
 */
export function regions(scene, subtree) {
  return {
    draw(stage) {
      const { pen, memory, eased } = stage;
      /** @type {{ subtree: Subtree, scene: Scene, before?: Subtree, since: number }} */
      let shown = memory.regions ?? { subtree, scene, since: 0 };
      if (shown.subtree !== subtree) {
        const isSamePlane = ["x", "y", "response"].every(
          (key) => JSON.stringify(Object(shown.scene)[key]) === JSON.stringify(Object(scene)[key]),
        );
        const isQuick = shown.subtree.leaves.length + subtree.leaves.length < 1000;
        const before = isSamePlane && isQuick ? shown.subtree : undefined;
        shown = { subtree, scene, before, since: performance.now() };
      }
      memory.regions = shown;
      if (subtree.leaves.length < 300) drawRegions(pen, stage, scene, subtree, 1);
      else
        pen.layer(memory, "regions", [subtree], (own) =>
          drawRegions(own, stage, scene, subtree, 1),
        );
      const share = shown.before ? eased(shown.since) : 1;
      if (shown.before && share < 1)
        drawRegions(pen, stage, scene, shown.before, 0.7 * (1 - share));
    },
  };
}

/**
 * @param {Pen} pen
 * @param {Pick<Stage, "x" | "y">} scales
 * @param {Scene} scene
 * @param {Subtree} subtree
 * @param {number} alpha
 */
function drawRegions(pen, scales, scene, { tree, role, leaves }, alpha) {
  const { area } = paletteOf(scene.response);
  const isCurve = scene.y.column < 0 && !scene.response.classes;
  tree.regions.node.forEach((node, i) => {
    if (role[node] !== LEAF) return;
    const box = boxAt(scales, tree.regions, i);
    pen.rect(box, { fill: area(tree.value[node], tree.share?.[node]), alpha });
    const height = scales.y(tree.value[node]);
    if (isCurve)
      pen.line(box.left, height, box.right, height, { stroke: "on-data", width: 2.5, alpha });
  });
  const style = { stroke: "on-data", width: leaves.length > 40 ? 0.7 : 1.3 };
  const isMade = (/** @type {number} */ node) => role[node] === SPLIT;
  drawCuts(pen, scales, tree.cuts, isMade, { ...style, alpha: isCurve ? 0.35 * alpha : alpha });
}

/**
 * @param {Pen} pen
 * @param {Pick<Stage, "x" | "y">} scales
 * @param {Boxes} boxes
 * @param {(node: number) => boolean} isDrawn
 * @param {Style} style
 */
function drawCuts(pen, { x, y }, boxes, isDrawn, style) {
  pen.shape((path) => {
    boxes.node.forEach((node, i) => {
      if (!isDrawn(node)) return;
      path.moveTo(x(boxes.x0[i]), y(boxes.y0[i]));
      path.lineTo(x(boxes.x1[i]), y(boxes.y1[i]));
    });
  }, style);
}

/**
 * Some of a tree's cuts.
 * @param {Boxes} boxes
 * @param {(node: number) => boolean} isDrawn
 * @param {Style} style
 * @returns {Mark}
 */
export function cuts(boxes, isDrawn, style) {
  return { draw: (stage) => drawCuts(stage.pen, stage, boxes, isDrawn, style) };
}

/**
 * Return the leaf whose region holds a place on the canvas.
 * @param {Pick<Stage, "x" | "y">} scales
 * @param {Subtree} subtree
 * @param {Point} at
 */
export function leafUnder(scales, { tree: { regions }, role }, at) {
  const holds = (/** @type {number} */ node, /** @type {number} */ i) =>
    role[node] === LEAF && contains(boxAt(scales, regions, i), at);
  return regions.node.find(holds) ?? null;
}

/**
 * The outline of the node that the panels point at, and the hovering and selecting of regions.
 * @param {Scene} scene
 * @param {Subtree} subtree
 * @param {Linking} linking
 * @returns {Mark}
 */
export function regionPointer(scene, subtree, linking) {
  const { tree } = subtree;
  const { selected, onHover, onSelect } = linking;
  return {
    overflows: true,
    draw(stage) {
      const pointed = pointedAt(subtree, linking);
      /** @type {Point | null} */
      let centre = null;
      for (let i = 0; pointed !== null && i < tree.regions.node.length; i++) {
        if (tree.regions.node[i] !== pointed) continue;
        const box = boxAt(stage, tree.regions, i);
        stage.pen.rect(box, { stroke: "accent", width: 2.5 });
        centre = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
      }
      const leafAt = (/** @type {Point | null} */ at) => at && leafUnder(stage, subtree, at);
      const tipOf = (/** @type {number | null} */ node, /** @type {Point | null} */ at) =>
        node !== null && at ? { at, ...nodeTip(subtree, node, scene, linking) } : null;
      return {
        hover: (at) => onHover?.(leafAt(at)),
        tip: (at) => tipOf(leafAt(at), at),
        focusTip: tipOf(pointed, centre),
        tap(at) {
          onSelect?.(leafAt(at) === selected ? null : leafAt(at));
          return Boolean(onSelect);
        },
        key(key) {
          const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
          if (key === "Escape") onSelect?.(null);
          if (!step || !onSelect) return false;
          const inPlane = new Set(tree.regions.node);
          const leaves = subtree.leaves.filter((leaf) => inPlane.has(leaf));
          onSelect(leaves[clamp(leaves.indexOf(selected ?? -1) + step, 0, leaves.length - 1)]);
          return true;
        },
      };
    },
  };
}

/**
 * Return the keys, the table and the marks of a plot of a tree's regions.
 * @param {Scene} scene
 * @param {Subtree} subtree
 * @param {Linking} linking
 * @param {Mark} rows the points, drawn on top
 * @param {Plot["marks"]} between those and the regions
 */
export const regionsChart = (scene, subtree, linking, rows, between = []) => ({
  keys: REGION_KEYS,
  table: () => leafTable(subtree, scene),
  marks: [regions(scene, subtree), ...between, regionPointer(scene, subtree, linking), rows],
});
