/** One cut that may lie at any angle, over the staircase that the tree needs in its place. */

import { count, number } from "../../widgets/format.js";
import { legend } from "../../widgets/legend.js";
import { paletteOf } from "../../widgets/palette.js";
import { cuts, partition } from "../../widgets/partition.js";
import { points } from "../../widgets/points.js";
import { select } from "../kit/selectors.js";
import { dragFrom } from "./fits.js";

/**
 * @import { Point } from "../../widgets/geometry.js"
 * @import { SlantedCuts, View } from "#generated/labs/shapes.js"
 */

/** A distance that reaches off the plot, in its own units. */
const FAR = 10;

/**
 * @param {View} view
 * @param {SlantedCuts} slanted
 * @returns {import("../kit/lab.js").Panel}
 */
export function slantPanel(view, slanted) {
  const { scene, leaves, shownErrors } = view.result;
  const { tilt, testError } = slanted.cuts[select(slanted.chosen, view.settings)];
  return {
    id: "slant",
    title: `One cut at ${tilt}°: test error ${number(testError)}`,
    tab: "Slanted cut",
    note: view.size === "phone" ? undefined : legend(scene.response),
    figure: squared(
      partition(scene, {
        description: `One cut, tilted ${tilt}°, has a test error of ${number(testError)}. The pruned tree, with ${count(leaves, "leaf")}, has ${number(shownErrors[1])}.`,
        keys: "Left and right arrows turn the cut.",
        table: () => ({
          head: ["Tilt, °", "Training error", "Test error"],
          rows: slanted.cuts.map((cut) => [cut.tilt, cut.trainingError, cut.testError]),
        }),
        marks: [
          turningCut(view, slanted),
          cuts(view.result.cuts, () => true, { stroke: "on-data", width: 1, alpha: 0.6 }),
          points({ scene }),
        ],
      }),
    ),
  };
}

/**
 * Return a figure that is no wider than it is tall, so that an angle looks like itself.
 * @param {import("../../widgets/figure.js").Figure} figure
 * @returns {import("../../widgets/figure.js").Figure}
 */
const squared = (figure) => ({
  ...figure,
  draw(frame) {
    const { left, right, top, bottom } = frame.box;
    const spare = Math.max(0, right - left - (bottom - top)) / 2;
    return figure.draw({
      ...frame,
      box: { top, bottom, left: left + spare, right: right - spare },
    });
  },
});

/**
 * @param {View} view
 * @param {SlantedCuts} slanted
 * @returns {import("../../widgets/plot.js").Mark}
 */
function turningCut({ result: { scene, stops }, settings, set }, { cuts: all, chosen }) {
  const index = select(chosen, settings);
  const { normal, threshold, below, above } = all[index];
  /** @type {(place: number, isFinal: boolean) => void} */
  const turnTo = (place, isFinal) => set({ tilt: all.at(place % all.length)?.tilt }, isFinal);
  return {
    draw({ pen, area, x, y }) {
      /** @type {(along: number, off: number) => Point} */
      const at = (along, off) => ({
        x: x((threshold + off) * normal[0] - along * normal[1]),
        y: y((threshold + off) * normal[1] + along * normal[0]),
      });
      const [start, end] = [at(-FAR, 0), at(FAR, 0)];
      for (const [value, off] of [
        [below, -FAR],
        [above, FAR],
      ]) {
        const trace = (/** @type {CanvasPath} */ path) => {
          for (const corner of [start, end, at(FAR, off), at(-FAR, off)])
            path.lineTo(corner.x, corner.y);
        };
        pen.shape(trace, { fill: paletteOf(scene.response).area(value) });
      }
      pen.line(start.x, start.y, end.x, end.y, { stroke: "accent", width: 3 });
      const grip = at(0.85 * stops[stops.length - 1], 0);
      pen.marker(grip, 9, { fill: "card", stroke: "accent", width: 2.5 });

      /** @type {(to: Point, isFinal: boolean) => void} */
      const drag = (to, isFinal) => {
        const halfTurns = Math.atan2(-x.invert(to.x), y.invert(to.y)) / Math.PI;
        turnTo(Math.round(halfTurns * all.length), isFinal);
      };
      return {
        ...dragFrom(grip, area, drag),
        key(key) {
          const way = { ArrowLeft: 1, ArrowRight: -1 }[key];
          if (way) turnTo(index + way, true);
          return Boolean(way);
        },
      };
    },
  };
}
