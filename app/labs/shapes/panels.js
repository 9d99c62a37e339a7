/** The shapes lab's linked panels. */

import { extent } from "../../widgets/axes.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, number } from "../../widgets/format.js";
import { upright } from "../../widgets/guides.js";
import { curve, dots } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { fitsPanel, unobserved } from "./fits.js";
import { METHODS, queryOf, surfacesOf } from "./reading.js";

/**
 * @import { Mark } from "../../widgets/plot.js"
 * @import { View } from "../shapes.js"
 * @import { Panel } from "../kit/lab.js"
 */

/** @param {View} view */
export const panels = (view) => [fitsPanel(view), racePanel(view), queryPanel(view)];

/** One method's row: a dot for each training set, and their mean. @param {View} view @param {number} method @returns {Mark[]} */
function strip({ result: { race, shown } }, method) {
  const [row, mean] = [METHODS.length - 1 - method, race.means[method]];
  const height = (/** @type {number} */ set) => row + 0.5 * (((set * 0.618) % 1) - 0.5);
  const { color } = METHODS[method];
  const own = { x: [shown.errors[method]], y: [height(shown.number)] };
  return [
    dots({
      x: race.errors[method],
      y: race.numbers.map(height),
      fill: color,
      alpha: 0.5,
      radius: 3,
    }),
    curve({ x: [mean, mean], y: [row - 0.38, row + 0.38], color: "test", width: 2.5 }),
    dots({ ...own, stroke: "accent", width: 2, radius: 5 }),
    { label: { text: `mean ${number(mean)}`, y: row, color }, draw() {} },
  ];
}

/** @param {View} view @returns {Panel} */
function racePanel(view) {
  const { race, floor } = view.result;
  const sets = count(race.numbers.length, "training set");
  const said = METHODS.map(({ title }, i) => `${title} ${number(race.means[i])}`);
  const names = METHODS.map(({ name }) => name);
  return {
    id: "race",
    title: `Test error over ${sets}`,
    note: `Ring: set shown · Dashed: noise alone, ${number(floor)}`,
    height: 14,
    figure: plot({
      description: `Mean test error over ${sets}: ${said.join(", ")}. Noise alone gives ${number(floor)}.`,
      x: {
        title: "Mean squared error on test rows",
        domain: extent([...race.errors, [floor]], { fromZero: true }),
      },
      y: { title: "Method", domain: [-0.5, names.length - 0.5], levels: names.toReversed() },
      table: () => ({
        head: ["Training set", ...names],
        rows: race.numbers.map((set, i) => [set, ...race.errors.map((errors) => errors[i])]),
      }),
      marks: [upright({ x: floor, color: "truth" }), ...METHODS.flatMap((_, i) => strip(view, i))],
    }),
  };
}

/** @param {View} view @returns {Panel} */
function queryPanel(view) {
  const { scene, stops, heights } = view.result;
  const { across, profile, answer, place, warning } = queryOf(view);
  const surfaces = surfacesOf(view.result);
  const answers = surfaces.map(({ name, values }) => `${name} ${answer(values)}`);
  const label = warning ? `Outside the observed range: ${place}` : place;
  return {
    id: "query",
    title: "Through the query",
    note: answers.join(" · "),
    height: 15,
    figure: plot({
      description: `Predictions along ${scene.x.title}. At ${place}${warning ? `, ${warning}` : ""}: ${answers.join(", ")}.`,
      keys: CURSOR_KEYS,
      x: scene.x,
      y: { title: scene.response.title, domain: heights },
      margins: { top: 26 },
      marks: [
        ...unobserved(view.result),
        ...surfaces.map(({ name, color, width, values }, i) =>
          curve({
            x: stops,
            y: profile(values),
            color,
            width,
            label: name,
            dash: i ? undefined : [4, 3],
          }),
        ),
        cursor({
          stops,
          index: across,
          y: profile(surfaces[1].values)[across],
          label,
          onMove: (i, isFinal) => view.set({ query_x: stops[i] }, isFinal),
        }),
      ],
    }),
  };
}
