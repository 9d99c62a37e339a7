/** The boosting lab's curves of error against rounds, and the line that scrubs along them. */

import { html, nothing } from "lit";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, number, whole } from "../../widgets/format.js";
import { band, curve, dots } from "../../widgets/marks.js";
import { clamp } from "../../widgets/pen.js";
import { plot } from "../../widgets/plot.js";
import { errorName } from "../kit/errors.js";
import { DASHES, unpinButtons } from "./pins.js";
import { goTo, roundShown } from "./shown.js";

/** @import { Curves, View } from "#generated/labs/boost.js" */

/** @param {View} view */
export function errorsPanel(view) {
  const { curves, pins, shown, lossName, comparedBy } = view.result;
  const { x, train, cv, cvSe, test, best, hasDiverged } = curves;
  const { place, round } = roundShown(view);
  const label = [`Round ${whole(round)}`, ...errorsAt(curves, place).slice(-2)].join(" · ");
  const [low, high] = [-1, 1].map((side) => cvSe?.map((se, i) => (cv?.[i] ?? 0) + side * se));
  const pinned = pins.flatMap(({ label, curve }, i) =>
    curve ? [{ ...curve, style: { label, color: `series-${i + 1}`, dash: DASHES[i] } }] : [],
  );
  const lows = pinned.map(
    (pin) =>
      ` With ${pin.style.label}, ${comparedBy} ${lossName} is lowest at round ${whole(pin.lowestAt)}: ${number(pin.lowest)}${soFar(view, pin.x)}.`,
  );
  const cvLowest = cv ? ` CV ${lossName} is lowest at round ${whole(best)}${soFar(view, x)}.` : "";
  const bestButton = html`<button name="best" aria-pressed=${view.settings.round === null} ?disabled=${!cv}
    title="The round with the lowest CV ${lossName}" @click=${() => view.set({ round: null })}>● Best by CV: round ${whole(best)}</button>`;
  return {
    id: "errors",
    title: "Error",
    note: html`${view.showsEverything || view.size === "wide" ? unpinButtons(view) : nothing}${bestButton}`,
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
          tip: (i) => ({ title: `Round ${whole(x[i])}`, lines: errorsAt(curves, i) }),
          onMove: (to, isFinal) => goTo(view, to, isFinal),
        }),
        cv &&
          dots({ x: [best], y: [cv[shown.blank ?? 0]], fill: "cv", stroke: "card", radius: 4.5 }),
      ],
    }),
  };
}

/**
 * @param {Curves} curves
 * @param {number} place
 */
const errorsAt = ({ train, cv, test }, place) =>
  Object.entries({ training: train, CV: cv, test }).flatMap(([name, y]) =>
    y ? [`${name} ${number(y[place])}`] : [],
  );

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
  const title = view.dataset.isClasses ? "Log loss" : errorName(view);
  const own = [curves.train, curves.cv, curves.test].filter((y) => !!y);
  if (curves.hasDiverged) {
    const values = own.flatMap((y) => [...y]).filter((value) => value > 0 && value < Infinity);
    return { title, domain: [Math.min(...values) / 2, Math.max(...values) * 2], log: true };
  }
  const all = [...own, ...pins.flatMap(({ curve }) => (curve ? [curve.y] : []))];
  const highest = Math.max(...all.map((y) => Math.max(...y)));
  const start = Math.max(...all.map((y) => y[0]));
  const closeUp = clamp(8 * curves.compared.lowest, start / 4, 2 * start);
  return { title, domain: [0, 1.05 * Math.min(highest, closeUp)] };
}
