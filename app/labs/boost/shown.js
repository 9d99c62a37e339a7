/** The round on screen. Nothing here needs a refit. */

import { html } from "lit";
import { count } from "../../widgets/format.js";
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

/** @type {WeakMap<Frame | Scene, Scene>} */
const scenes = new WeakMap();

/**
 * Return the same scene for the same source, so that the widgets can keep their pixels.
 * @param {Frame | Scene} source
 * @param {() => Scene} make
 */
function sceneOf(source, make) {
  const scene = scenes.get(source) ?? make();
  scenes.set(source, scene);
  return scene;
}

/**
 * Return the scene of the rows whose residuals or weights are drawn.
 * @param {Result} result
 */
export const drawnScene = ({ scene, rows }) =>
  sceneOf(scene, () => {
    const drawn = (/** @type {ArrayLike<number>} */ all) =>
      Float64Array.from(rows, (row) => all[row]);
    const { x, y, value } = scene.points;
    return { ...scene, points: { x: drawn(x), y: drawn(y), value: drawn(value) } };
  });

/**
 * Return the scene of a round's residuals.
 * @param {Result} result
 * @param {Frame} frame
 */
export const residualScene = (result, frame) =>
  sceneOf(frame, () => {
    const scene = drawnScene(result);
    const domain = /** @type {[number, number]} */ ([-frame.reach, frame.reach]);
    const isFlat = scene.y.column < 0;
    const unit = scene.response.isDate ? " (days)" : "";
    const axis = { title: `Residual${unit}`, name: "residual", levels: [], domain, isDate: false };
    const { x, y } = scene.points;
    return {
      ...scene,
      y: isFlat ? { ...scene.y, ...axis } : scene.y,
      points: { x, y: isFlat ? frame.residuals : y, value: frame.residuals },
      response: { title: `residual${unit}`, classes: null, domain, isDate: false, hasTimes: false },
    };
  });

/** @param {Result} result */
const drawsSome = ({ rows, scene }) => rows.length < scene.points.x.length;

/** @param {Result} result */
export const someRowsNote = (result) =>
  drawsSome(result)
    ? html`<p class="note">Only ${count(result.rows.length, result.scene.unit)} are drawn.</p>`
    : undefined;

/**
 * A row's tooltip gives its place among those drawn, which is its number only if all are.
 * @param {Result} result
 * @param {import("../../widgets/plot.js").Mark} points
 * @returns {import("../../widgets/plot.js").Mark}
 */
export const drawnRows = (result, points) =>
  drawsSome(result) ? { ...points, draw: (stage) => void points.draw(stage) } : points;
