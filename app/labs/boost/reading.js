/** Reading the round on show off the boosting lab's result. Nothing here needs a refit. */

import { count } from "../../widgets/format.js";

/**
 * @import { Shades } from "../../widgets/heat.js"
 * @import { Scene } from "../../widgets/partition.js"
 * @import { View } from "../boost.js"
 *
 * @typedef {object} Frame One round.
 * @property {Shades} fit after it
 * @property {Shades | null} before the fit before it, with one predictor
 * @property {Float64Array} residuals what its tree was fitted to
 * @property {number} reach of the residuals' scale, either side of zero
 * @property {import("../../widgets/subtree.js").TreePicture} tree
 *
 * @typedef {{ x: Int32Array, y: Float64Array, lowest: number, lowestAt: number }} Unseen
 *   Test error, or CV error if there are no test rows.
 *
 * @typedef {object} Curves
 * @property {Int32Array} x @property {Int32Array} isStop
 * @property {Float64Array} train @property {Float64Array | null} test
 * @property {Float64Array | null} cv @property {Float64Array | null} se
 * @property {Float64Array} [cvLow] @property {Float64Array} [cvHigh]
 * @property {number} best @property {boolean} hasDiverged @property {Unseen} unseen
 *
 * @typedef {Record<"boosting" | "tree" | "line" | "trees" | "leaves", number> & { lineName: string }} Rivals
 *
 * @typedef {object} Overview
 * @property {Scene} scene
 * @property {Int32Array} rows those whose residuals are drawn
 * @property {Float64Array | null} truth
 * @property {string | null} treeFor the class whose score the trees on show change
 * @property {Curves} curves
 * @property {(Unseen & { name: string })[]} pins
 * @property {Rivals} [rivals]
 *
 * @typedef {Overview & { [key: `round ${number}`]: Frame }} Result
 */

/** @param {View} view */
export function read({ result, settings, set }) {
  const { x, isStop, best } = result.curves;
  const rounds = Array.from(x).filter((round) => result[`round ${round}`]);
  const isFixed = (/** @type {number} */ round) => isStop[x.indexOf(round)] || round === x.at(-1);
  const wanted = settings.round;
  const index = rounds.findLastIndex((round) =>
    wanted === null ? round <= best : round <= wanted && isFixed(round),
  );
  const round = rounds[index];
  return {
    rounds,
    index,
    round,
    /** The round's place on the curves. */
    place: x.indexOf(round),
    frame: result[`round ${round}`],
    /** @param {number} to a place in `rounds` */
    goTo: (to, isFinal = true) => set({ round: isFixed(rounds[to]) ? rounds[to] : null }, isFinal),
  };
}

/** @type {WeakMap<Frame, Scene>} */
const scenes = new WeakMap();

/** Return the scene of a round's residuals. @param {Result} result @param {Frame} frame @returns {Scene} */
export function residualScene({ scene, rows }, frame) {
  const kept = scenes.get(frame);
  if (kept) return kept;
  const domain = /** @type {[number, number]} */ ([-frame.reach, frame.reach]);
  const isFlat = scene.y.column < 0;
  const shown = (/** @type {Float64Array} */ all) => Float64Array.from(rows, (row) => all[row]);
  const unit = scene.response.isDate ? " (days)" : "";
  const made = {
    ...scene,
    y: isFlat ? { title: `Residual${unit}`, name: "residual", column: -1, domain } : scene.y,
    points: {
      x: shown(scene.points.x),
      y: isFlat ? frame.residuals : shown(scene.points.y),
      value: frame.residuals,
    },
    response: { title: `residual${unit}`, classes: null, domain },
  };
  scenes.set(frame, made);
  return made;
}

/**
 * Return " in the first 40 rounds" for a curve that stops short, and nothing for a whole one.
 * @param {View} view
 * @param {{ x: Int32Array }} curve
 */
export function soFar({ settings }, { x }) {
  const rounds = x[x.length - 1];
  return rounds < settings.rounds ? ` in the first ${count(rounds, "round")}` : "";
}

/** Return the name of the error that pins are compared by. @param {Result} result */
export const unseenName = ({ curves }) => (curves.test ? "test" : curves.cv ? "CV" : "training");
