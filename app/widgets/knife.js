/** A mark that cuts a tree's regions by hand. It only reports where the student cut. */

import { dateStep, valueText } from "./axes.js";
import { sideways } from "./figure.js";
import { ARROWS, clamp, contains } from "./geometry.js";
import { boxAt, leafUnder } from "./partition.js";

/**
 * @import { Scene } from "./partition.js"
 * @import { Point } from "./geometry.js"
 * @import { Mark, Stage } from "./plot.js"
 * @import { Boxes, Subtree } from "./subtree.js"
 *
 * @typedef {object} Knife
 * @property {Scene} scene
 * @property {Subtree} subtree
 * @property {"x" | "y"} axis the one that a cut divides
 * @property {(leaf: number, value: number) => void} onCut
 */

export const KNIFE_KEYS = "Arrows move the knife, with Shift further, and Enter cuts.";

const STEPS_ACROSS = 100;

/**
 * Draw a dashed cut through a node's region.
 * @param {Stage} stage
 * @param {Boxes} regions
 * @param {number} node
 * @param {"x" | "y"} axis
 * @param {number} value
 */
export function drawTrialCut(stage, regions, node, axis, value) {
  const style = { stroke: "accent", width: 2.5, dash: [6, 4] };
  const at = stage[axis](value);
  regions.node.forEach((each, i) => {
    if (each !== node) return;
    const { left, right, top, bottom } = boxAt(stage, regions, i);
    if (axis === "x") stage.pen.line(at, top, at, bottom, style);
    else stage.pen.line(left, at, right, at, style);
  });
}

/**
 * @param {Knife} options
 * @returns {Mark}
 */
export function knife({ scene, subtree, axis, onCut }) {
  const { name, levels, domain, isDate } = scene[axis];
  const unit = isDate
    ? dateStep(scene[axis])
    : 10 ** Math.floor(Math.log10((domain[1] - domain[0]) / 200));
  const snapped = (/** @type {number} */ value) =>
    levels?.length
      ? clamp(Math.round(value - 0.5), 0, levels.length - 1) + 0.5
      : Number((Math.round(value / unit) * unit).toPrecision(15));
  const ruleAt = (/** @type {number} */ value) =>
    levels?.length
      ? `${name} up to ${levels[value - 0.5]}`
      : `${name} < ${valueText(scene[axis], value)}`;
  return {
    draw(stage) {
      const { area, memory, isFocused } = stage;
      const centre = { x: (area.left + area.right) / 2, y: (area.top + area.bottom) / 2 };
      /** @returns {Point | null} */
      const position = () => memory.knife ?? (isFocused ? centre : null);
      const aimAt = (/** @type {Point | null} */ at) => {
        const leaf = at && leafUnder(stage, subtree, at);
        if (!at || leaf === null) return null;
        return { at, leaf, value: snapped(stage[axis].invert(at[axis])) };
      };
      const cut = (/** @type {Point | null} */ at) => {
        const aim = aimAt(at);
        if (aim) onCut(aim.leaf, aim.value);
        return !!aim;
      };
      const aim = aimAt(position());
      if (aim) drawTrialCut(stage, subtree.tree.regions, aim.leaf, axis, aim.value);
      if (aim && isFocused) stage.pen.marker(aim.at, 4, { fill: "accent" });
      const tip = aim && { at: aim.at, title: `Cut: ${ruleAt(aim.value)}` };
      return {
        hover(at) {
          if (!memory.isKnifeHeld) memory.knife = at;
        },
        tip: () => tip,
        focusTip: tip,
        cursor: (at) => (contains(area, at) ? "crosshair" : null),
        tap: cut,
        grab(start) {
          if (!contains(area, start)) return null;
          /** @type {import("./figure.js").Drag} */
          const drag = (at, isFinal) => {
            Object.assign(memory, { knife: at, isKnifeHeld: !isFinal });
            if (isFinal) cut(at);
          };
          return axis === "x" ? sideways(drag) : drag;
        },
        key(key, isShifted) {
          if (key === "Enter") return cut(position() ?? centre);
          if (!(key in ARROWS)) return false;
          const [right, up] = ARROWS[key].map((way) => (way * (isShifted ? 10 : 1)) / STEPS_ACROSS);
          const from = position() ?? centre;
          memory.knife = {
            x: clamp(from.x + right * (area.right - area.left), area.left + 1, area.right - 1),
            y: clamp(from.y - up * (area.bottom - area.top), area.top + 1, area.bottom - 1),
          };
          return true;
        },
      };
    },
  };
}
