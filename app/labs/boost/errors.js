/** The boosting lab's curves of error against rounds, and the line that scrubs along them. */

import { html } from "lit";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { number, whole } from "../../widgets/format.js";
import { band, curve, dots } from "../../widgets/marks.js";
import { clamp } from "../../widgets/pen.js";
import { plot } from "../../widgets/plot.js";
import { errorName } from "../kit/errors.js";
import { pinsOf, unpinButtons } from "./pins.js";
import { soFar, unseenName } from "./reading.js";

/**
 * @import { View } from "../boost.js"
 * @import { Curves } from "./reading.js"
 */

/** @param {Curves} curves @returns {[string, Float64Array][]} */
const seriesOf = ({ train, cv, test }) =>
  Object.entries({ training: train, CV: cv, test }).flatMap(([name, y]) => (y ? [[name, y]] : []));

/** @param {Curves} curves @param {number} place */
const errorsAt = (curves, place) =>
  seriesOf(curves).map(([name, y]) => `${name} ${number(y[place])}`);

/** Return an axis that shows where the curves turn, or all of a divergence. @param {View} view @returns {import("../../widgets/axes.js").Axis} */
function errorAxis(view) {
  const { curves, pins } = view.result;
  const title = view.dataset.isClasses ? "Log loss" : errorName(view);
  const own = seriesOf(curves).map(([, y]) => y);
  if (curves.hasDiverged) {
    const values = own.flatMap((y) => [...y]).filter((value) => value > 0 && value < Infinity);
    return { title, domain: [Math.min(...values) / 2, Math.max(...values) * 2], log: true };
  }
  const all = [...own, ...pins.map(({ y }) => y)];
  const highest = Math.max(...all.map((y) => Math.max(...y)));
  const start = Math.max(...all.map((y) => y[0]));
  const closeUp = clamp(8 * curves.unseen.lowest, start / 4, 2 * start);
  return { title, domain: [0, 1.05 * Math.min(highest, closeUp)] };
}

/** @param {View} view @param {import("./panels.js").Reading} reading @returns {import("../kit/lab.js").Panel} */
export function errorsPanel(view, { rounds, index, round, place, goTo }) {
  const { result, settings } = view;
  const { curves } = result;
  const { x, train, cv, cvLow, cvHigh, test, best } = curves;
  const pins = pinsOf(view);
  const label = [`Round ${whole(round)}`, ...errorsAt(curves, place).slice(-2)].join(" · ");
  const lows = pins.map(
    (pin) =>
      ` With ${pin.label}, ${unseenName(result)} error is lowest at round ${whole(pin.lowestAt)}: ${number(pin.lowest)}${soFar(view, pin)}.`,
  );
  const bestButton = html`<button name="best" aria-pressed=${settings.round === null} ?disabled=${!cv}
    title="The round with the lowest CV error" @click=${() => view.set({ round: null })}>● Best round: ${whole(best)}</button>`;
  return {
    id: "errors",
    title: "Error",
    note: html`${unpinButtons(view)}${bestButton}`,
    height: 19,
    figure: plot({
      description: `Error against rounds. ${label}.${cv ? ` CV error is lowest at round ${whole(best)}${soFar(view, curves)}.` : ""}${lows.join("")}`,
      keys: CURSOR_KEYS,
      x: { title: "Rounds", domain: [1, settings.rounds], log: true },
      y: errorAxis(view),
      margins: { top: 26 },
      marks: [
        cvLow &&
          cvHigh &&
          !curves.hasDiverged &&
          band({ x, low: cvLow, high: cvHigh, color: "cv" }),
        curve({ x, y: train, color: "train", label: "Training" }),
        ...pins.map(({ x, y, color, dash, label }) => curve({ x, y, color, dash, label })),
        test && curve({ x, y: test, color: "test", label: "Test", width: 1.5 }),
        cv && curve({ x, y: cv, color: "cv", label: "CV" }),
        cursor({
          stops: rounds,
          index,
          y: (cv ?? train)[place],
          label,
          tip: (i) => ({
            title: `Round ${whole(rounds[i])}`,
            lines: errorsAt(curves, x.indexOf(rounds[i])),
          }),
          onMove: goTo,
        }),
        cv &&
          dots({ x: [best], y: [cv[x.indexOf(best)]], fill: "cv", stroke: "card", radius: 4.5 }),
      ],
    }),
  };
}
