/** The truth and the three fits, side by side, with one query through them all. */

import { html, nothing } from "lit";
import { dragWithin } from "../../widgets/figure.js";
import { count, number } from "../../widgets/format.js";
import { clamp, distance } from "../../widgets/geometry.js";
import { span } from "../../widgets/guides.js";
import { surface } from "../../widgets/heat.js";
import { legend } from "../../widgets/legend.js";
import { dots } from "../../widgets/marks.js";
import { multiples } from "../../widgets/multiples.js";
import { cuts, partition } from "../../widgets/partition.js";
import { points } from "../../widgets/points.js";
import { select } from "../kit/selectors.js";
import { queryOf, surfacesOf } from "./shown.js";

/**
 * @import { Point } from "../../widgets/geometry.js"
 * @import { Mark } from "../../widgets/plot.js"
 * @import { Result, View } from "#generated/labs/shapes.js"
 * @typedef {ReturnType<typeof surfacesOf>[0]} Surface
 */

const FINGER = 36;

/** The least width and height of one picture. */
const [NARROWEST, LOWEST] = [160, 130];

/**
 * @param {View} view
 * @returns {import("../kit/lab.js").Panel}
 */
export function fitsPanel(view) {
  const { scene, shown, leaves } = view.result;
  const { isFlat, place, answer } = queryOf(view);
  const surfaces = surfacesOf(view.result);
  const summaries = surfaces.map(
    ({ title, error, values }) => `${title}: test error ${number(error)}, value ${answer(values)}.`,
  );
  const unseen = isFlat ? "Shaded: beyond the data" : "Dashed: the observed range";
  const figure = {
    description: `The truth and three fits to ${count(scene.points.x.length, scene.unit)}, with a query at ${place}. ${summaries.join(" ")}`,
    keys: "Arrows move the query; with Shift, ten steps.",
    table: () => ({
      head: ["Model", "Test error", `At ${place}`],
      rows: surfaces.map(({ title, error, values }) => [title, error, answer(values)]),
    }),
  };
  const parts = surfaces.map((each, i) => ({
    ...each,
    note: `test error ${number(each.error)}`,
    figure: partition(scene, {
      description: "",
      marks: [backdrop(view, each, i), queryHandle(view, each)],
    }),
  }));
  /**
   * Return all four in a row, or two by two; with room for neither, just the tree and the line.
   * @param {import("../../widgets/geometry.js").Box} box
   */
  const arranged = ({ left, right, top, bottom }) => {
    const width = right - left;
    const height = bottom - top;
    if (height >= (isFlat ? 3 : 2.5) * LOWEST) return { parts, narrowest: width / 3 };
    if (width >= parts.length * NARROWEST) return { parts, narrowest: width / 5 };
    const hasTwoRows = height >= 2 * LOWEST;
    if (hasTwoRows && !isFlat) return { parts, narrowest: width / 3 }; // only the first has the dots
    return { parts: parts.slice(1, 3), narrowest: hasTwoRows ? width : width / 3 };
  };
  return {
    id: "fits",
    tab: "Fits",
    title: `Training set ${shown}`,
    note: html`${isFlat ? nothing : legend(scene.response)}
      <span>The tree has ${count(leaves, "leaf")}${view.size === "phone" ? "" : ` · ${unseen}`}</span>`,
    height: 24,
    figure: {
      ...figure,
      draw: (frame) => multiples({ ...figure, ...arranged(frame.box) }).draw(frame),
    },
  };
}

/**
 * All of one picture that the query leaves alone.
 * @param {View} view
 * @param {Surface} own
 * @param {number} index
 * @returns {Mark}
 */
function backdrop({ result }, { values, color, width }, index) {
  const { scene, surfaces, predictors } = result;
  const fit = surface(scene, { value: values }, { stroke: color, width: width + 0.5 });
  const marks =
    scene.y.column < 0
      ? [
          ...unobserved(result),
          index ? faintPoints(scene) : points({ scene }),
          index > 0 &&
            surface(scene, { value: surfaces[0] }, { stroke: "truth", width: 1.2, dash: [4, 3] }),
          fit,
        ]
      : [
          fit,
          index === 0 && points({ scene }),
          index === 1 &&
            cuts(result.cuts, () => true, { stroke: "on-data", width: 0.7, alpha: 0.6 }),
          outline(predictors),
        ];
  return {
    draw: (stage) =>
      stage.pen.layer(stage.memory, "backdrop", [values], (pen) => {
        for (const mark of marks) if (mark) mark.draw({ ...stage, pen });
      }),
  };
}

/**
 * The training rows as a background, which adds nothing to a figure's numbers.
 * @param {Result["scene"]} scene
 * @returns {Mark}
 */
export const faintPoints = (scene) => ({
  draw: dots({ ...scene.points, radius: 1.8, fill: "train", alpha: 0.45 }).draw,
});

/** Shading where x has not been seen. @param {Result} result */
export const unobserved = ({ scene: { x }, predictors: [{ observed }] }) => [
  span({ from: x.domain[0], to: observed[0], color: "train" }),
  span({ from: observed[1], to: x.domain[1], color: "train" }),
];

/**
 * @param {Result["predictors"]} predictors
 * @returns {Mark}
 */
const outline = ([{ observed: across }, { observed: up }]) => ({
  draw: ({ pen, x, y }) =>
    pen.rect(
      { left: x(across[0]), right: x(across[1]), top: y(up[1]), bottom: y(up[0]) },
      { stroke: "on-data", dash: [4, 4] },
    ),
});

/**
 * @param {Point} grip
 * @param {import("../../widgets/geometry.js").Box} area
 * @param {import("../../widgets/figure.js").Drag} drag
 */
export const dragFrom = (grip, area, drag) =>
  dragWithin(area, drag, (at) => distance(at, grip) < FINGER, "move");

/**
 * @param {View} view
 * @param {Surface} own
 * @returns {Mark}
 */
function queryHandle(view, { values }) {
  const { stops, predictors } = view.result;
  const stopNear = (/** @type {number} */ value) => select(predictors[0].query, { query_x: value });
  const { isFlat, across, up, profile, answer, place, warning } = queryOf(view);
  const stop = (/** @type {number} */ i) => stops[clamp(i, 0, stops.length - 1)];
  /**
   * @param {number} i
   * @param {number} j
   * @param {boolean} isFinal
   */
  const moveTo = (i, j, isFinal) =>
    view.set({ query_x: stop(i), query_y: isFlat ? null : stop(j) }, isFinal);
  return {
    overflows: true,
    draw({ pen, area, x, y }) {
      const at = { x: x(stops[across]), y: y(isFlat ? profile(values)[across] : stops[up]) };
      pen.marker(at, 6, { fill: "card", stroke: "accent", width: 2.5 });
      const type = { color: "accent", weight: 650, halo: true };
      const half = pen.measure(answer(values), type) / 2;
      const left = clamp(at.x - half, area.left + 3, area.right - 2 * half - 3);
      pen.text(answer(values), left, at.y + (at.y - area.top < 28 ? 17 : -17), type);

      /**
       * @param {Point} to
       * @param {boolean} isFinal
       */
      const drag = (to, isFinal) =>
        moveTo(stopNear(x.invert(to.x)), stopNear(y.invert(to.y)), isFinal);
      return {
        ...dragFrom(at, area, drag),
        focusTip: { at, title: place, lines: warning ? [warning] : [] },
        key(key, isShifted) {
          const stride = isShifted ? 10 : 1;
          const right = { ArrowLeft: -stride, ArrowRight: stride }[key] ?? 0;
          const rise = { ArrowDown: -stride, ArrowUp: stride }[key] ?? 0;
          if (right || rise) moveTo(across + right, up + rise, true);
          return Boolean(right || rise);
        },
      };
    },
  };
}
