/** The round on screen. Nothing here needs a refit. */

import { select } from "../kit/selectors.js";

/**
 * @import { Scene } from "#generated/kit.js"
 * @import { Frame, Result, View } from "#generated/labs/boost.js"
 */

/** @param {View} view */
export function roundShown({ result, settings }) {
  const place = select(result.shown, settings);
  return { place, round: result.curves.x[place], frame: result.frames[place] };
}

/**
 * Show the round at some place on the curves. One that no number selects is the best.
 * @param {View} view
 * @param {number} place
 */
export const goTo = ({ result: { shown, curves }, set }, place, isFinal = true) =>
  set({ round: shown.items.includes(place) ? curves.x[place] : null }, isFinal);

/** @type {WeakMap<Frame, Scene>} */
const scenes = new WeakMap();

/**
 * Return the scene of a round's residuals.
 * @param {Result} result
 * @param {Frame} frame
 * @returns {Scene}
 */
export function residualScene({ scene, rows }, frame) {
  const kept = scenes.get(frame);
  if (kept) return kept;
  const domain = /** @type {[number, number]} */ ([-frame.reach, frame.reach]);
  const isFlat = scene.y.column < 0;
  const drawn = (/** @type {Float64Array} */ all) => Float64Array.from(rows, (row) => all[row]);
  const unit = scene.response.isDate ? " (days)" : "";
  const axis = { title: `Residual${unit}`, name: "residual", levels: [], domain, isDate: false };
  const made = {
    ...scene,
    y: isFlat ? { ...scene.y, ...axis } : scene.y,
    points: {
      x: drawn(scene.points.x),
      y: isFlat ? frame.residuals : drawn(scene.points.y),
      value: frame.residuals,
    },
    response: { title: `residual${unit}`, classes: null, domain, isDate: false, hasTimes: false },
  };
  scenes.set(frame, made);
  return made;
}
