/** The shapes lab's linked panels. */

import { extent } from "../../widgets/axes.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, number } from "../../widgets/format.js";
import { horizontalLine, verticalLine } from "../../widgets/guides.js";
import { legend } from "../../widgets/legend.js";
import { curve, dots } from "../../widgets/marks.js";
import { partition } from "../../widgets/partition.js";
import { plot } from "../../widgets/plot.js";
import { points } from "../../widgets/points.js";
import { faintPoints, unobserved } from "./fits.js";
import { queryOf, surfacesOf } from "./shown.js";

/**
 * @import { View } from "#generated/labs/shapes.js"
 * @import { Panel } from "../kit/lab.js"
 */

/**
 * The training set before any model is fitted.
 * @param {View} view
 * @returns {Panel}
 */
export function rowsPanel(view) {
  const { scene, stops } = view.result;
  const { isFlat, up } = queryOf(view);
  const guides = isFlat
    ? unobserved(view.result)
    : [horizontalLine({ y: stops[up], color: "accent" })];
  return {
    id: "rows",
    title: count(scene.points.x.length, scene.unit),
    tab: "Data",
    isTall: true,
    note: isFlat ? "Shaded: beyond the data" : legend(scene.response),
    figure: partition(scene, { description: "", marks: [...guides, points({ scene })] }),
  };
}

/**
 * @param {View} view
 * @returns {Panel}
 */
export function errorsPanel({ result }) {
  const { sets, errors, means, shown } = result;
  const [{ error: noise }, ...methods] = surfacesOf(result);
  const over = count(sets.length, "training set");
  const summaries = methods.map(({ title }, i) => `${title} ${number(means[i])}`);
  const names = methods.map(({ name }) => name);
  const strips = methods.flatMap(({ color, error }, i) => {
    const [row, mean] = [methods.length - 1 - i, means[i]];
    const height = (/** @type {number} */ set) => row + 0.5 * (((set * 0.618) % 1) - 0.5);
    return [
      dots({ x: errors[i], y: Array.from(sets, height), fill: color, alpha: 0.5, radius: 3 }),
      curve({ x: [mean, mean], y: [row - 0.38, row + 0.38], color: "test", width: 2.5 }),
      dots({ x: [error], y: [height(shown)], stroke: "accent", width: 2, radius: 5 }),
      { label: { text: `mean ${number(mean)}`, y: row, color }, draw() {} },
    ];
  });
  return {
    id: "race",
    title: `Test error over ${over}`,
    note: `Ring: set shown · Dashed: noise alone, ${number(noise)}`,
    tab: "Errors",
    height: 18,
    figure: plot({
      description: `Mean test error over ${over}: ${summaries.join(", ")}. Noise alone gives ${number(noise)}.`,
      x: {
        title: "Mean squared error on test rows",
        domain: extent([...errors, [noise]], { fromZero: true }),
      },
      y: { title: "Method", domain: [-0.5, names.length - 0.5], levels: names.toReversed() },
      table: () => ({
        head: ["Training set", ...names],
        rows: Array.from(sets, (set, i) => [set, ...errors.map((each) => each[i])]),
      }),
      marks: [verticalLine({ x: noise, color: "truth" }), ...strips],
    }),
  };
}

/**
 * @param {View} view
 * @returns {Panel}
 */
export function queryPanel(view) {
  const { scene, stops, heights } = view.result;
  const { isFlat, across, profile, answer, place, warning } = queryOf(view);
  const surfaces = surfacesOf(view.result);
  const answers = surfaces.map(({ name, values }) => `${name} ${answer(values)}`);
  const curves = surfaces.map(({ name, values, color, width, dash }) =>
    curve({ x: stops, y: profile(values), label: name, color, width, dash }),
  );
  const label = warning ? `Beyond the data: ${place}` : place;
  return {
    id: "query",
    title: "Through the query",
    tab: "Query",
    isTall: true,
    note: answers.join(" · "),
    figure: plot({
      description: `Predictions along ${scene.x.title}. At ${place}${warning ? `, ${warning}` : ""}: ${answers.join(", ")}.`,
      keys: CURSOR_KEYS,
      x: scene.x,
      y: { title: scene.response.title, domain: heights },
      margins: { top: 26 },
      marks: [
        ...unobserved(view.result),
        isFlat && faintPoints(scene),
        ...curves,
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
