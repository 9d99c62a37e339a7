/** The boosting lab's curves of error against rounds, and the line that scrubs along them. */

import { html, nothing } from "lit";
import { spec } from "#generated/labs/boost.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, whole } from "../../widgets/format.js";
import { clamp } from "../../widgets/geometry.js";
import { band, curve, dots } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { errorFormat, errorOf } from "../kit/errors.js";
import { pinStyle, unpinButtons } from "../kit/pins.js";
import { goTo, roundShown } from "./shown.js";

/** @import { View } from "#generated/labs/boost.js" */

const MAX_ROUNDS = /** @type {import("../kit/settings.js").Numeric} */ (spec.declarations.rounds)
  .max;

/** @param {View} view */
const lossOf = (view) =>
  view.result.lossName === "log loss" ? errorFormat("Log loss", false) : errorOf(view);

/** @param {View} view */
export function errorsPanel(view) {
  const { curves, pins, shown, lossName, comparedBy } = view.result;
  const { x, train, cv, cvSe, test, best, hasDiverged } = curves;
  const { place, round } = roundShown(view);
  const label = [`Round ${whole(round)}`, ...errorsAt(view, place).slice(-2)].join(" · ");
  const [low, high] = [-1, 1].map((side) => cvSe?.map((se, i) => (cv?.[i] ?? 0) + side * se));
  const pinned = pins.flatMap((pin, i) =>
    pin.curve ? [{ ...pin.curve, style: pinStyle(pin, i) }] : [],
  );
  const lows = pinned.map(
    (pin) =>
      ` With ${pin.style.label}, ${comparedBy} ${lossName} is lowest at round ${whole(pin.lowestAt)}: ${lossOf(view).text(pin.lowest)}${soFar(view, pin.x)}.`,
  );
  const cvLowest = cv ? ` CV ${lossName} is lowest at round ${whole(best)}${soFar(view, x)}.` : "";
  const bestButton = html`<button name="best" aria-pressed=${view.settings.round === null} 
    title="The round with the lowest CV ${lossName}" @click=${() => view.set({ round: null })}>● Best by CV: round ${whole(best)}</button>`;
  return {
    id: "errors",
    title: "Error",
    note: html`${view.showsEverything || view.size === "wide" ? unpinButtons(view) : nothing}${cv ? bestButton : nothing}`,
    body: endsTooSoon(view),
    figure: plot({
      description: `Error against rounds. ${label}.${cvLowest}${lows.join("")}`,
      keys: CURSOR_KEYS,
      x: { title: "Rounds", domain: [1, view.settings.rounds], log: true },
      y: errorAxis(view),
      margins: { top: 26 },
      marks: [
        low && high && !hasDiverged && band({ x, low, high, color: "cv" }),
        curve({ x, y: train, color: "train", label: "Training" }),
        ...pinned.map(({ x, y, style }) => curve({ x, y, ...style })),
        test && curve({ x, y: test, color: "test", label: "Test", width: 1.5 }),
        cv && curve({ x, y: cv, color: "cv", label: "CV" }),
        cursor({
          stops: x,
          index: place,
          y: (cv ?? train)[place],
          label,
          tip: (i) => ({ title: `Round ${whole(x[i])}`, lines: errorsAt(view, i) }),
          onMove: (to, isFinal) => goTo(view, to, isFinal),
        }),
        cv &&
          dots({ x: [best], y: [cv[shown.blank ?? 0]], fill: "cv", stroke: "card", radius: 4.5 }),
      ],
    }),
  };
}

/**
 * Say so if the best round is the last.
 * @param {View} view
 */
function endsTooSoon({ facts, settings }) {
  if (facts.trend !== "falling") return undefined;
  const remedy = settings.rounds < MAX_ROUNDS ? "Rounds or λ" : "λ";
  return html`<p class="note">The best round is the last. Try raising ${remedy}.</p>`;
}

/**
 * @param {View} view
 * @param {number} place
 */
function errorsAt(view, place) {
  const [{ curves }, { text }] = [view.result, lossOf(view)];
  return Object.entries({ training: curves.train, CV: curves.cv, test: curves.test }).flatMap(
    ([name, y]) => (y ? [`${name} ${text(y[place])}`] : []),
  );
}

/**
 * Return " in the first 40 rounds" for a curve that stops short, and nothing for a whole one.
 * @param {View} view
 * @param {Int32Array} rounds
 */
function soFar({ settings }, rounds) {
  const last = rounds[rounds.length - 1];
  return last < settings.rounds ? ` in the first ${count(last, "round")}` : "";
}

/**
 * Return an axis that shows where the curves turn, or all of a divergence.
 * @param {View} view
 * @returns {import("../../widgets/axes.js").Axis}
 */
function errorAxis(view) {
  const { curves, pins } = view.result;
  const { axis } = lossOf(view);
  const own = [curves.train, curves.cv, curves.test].filter((y) => !!y);
  if (curves.hasDiverged) {
    const values = own.flatMap((y) => [...y]).filter((value) => value > 0 && value < Infinity);
    return { ...axis, domain: [Math.min(...values) / 2, Math.max(...values) * 2], log: true };
  }
  const all = [...own, ...pins.flatMap(({ curve }) => (curve ? [curve.y] : []))];
  const highest = Math.max(...all.map((y) => Math.max(...y)));
  const start = Math.max(...all.map((y) => y[0]));
  const closeUp = clamp(8 * curves.compared.lowest, start / 4, 2 * start);
  return { ...axis, domain: [0, 1.05 * Math.min(highest, closeUp)] };
}
