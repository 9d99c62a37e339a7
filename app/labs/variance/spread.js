/** Point by point: where an average is steadier than one tree, and where it is not. */

import { extent } from "../../widgets/axes.js";
import { count, fixed, number } from "../../widgets/format.js";
import { level } from "../../widgets/guides.js";
import { band, curve } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { readSpread } from "./reading.js";

/**
 * @import { View } from "../variance.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { Model, Spread } from "./reading.js"
 */

/** @param {View} view @returns {Panel[]} */
export function spreadPanels(view) {
  const { spread } = view.result;
  const { size, average } = readSpread(view);
  return [
    fitsPanel("single", "One tree, on all the rows", spread, spread.single),
    fitsPanel("average", `The average of ${count(size, "resampled tree")}`, spread, average),
    ratioPanel(view),
  ];
}

/** @param {Spread} spread @returns {import("../../widgets/axes.js").Axis} */
const across = ({ title, x }) => ({ title, domain: extent([x]) });

/** @param {string} id @param {string} title @param {Spread} spread @param {Model} model @returns {Panel} */
function fitsPanel(id, title, spread, { fits, mean, bias2 }) {
  const { x, truth, single, averages, sets } = spread;
  const squaredBias = fixed(bias2, 3);
  const domain = extent([truth, ...single.fits, ...averages[averages.length - 1].fits]);
  return {
    id,
    title,
    note: `Thin: ${fits.length} of ${sets} data sets · Bias² ${squaredBias}`,
    height: 15,
    figure: plot({
      description: `${title}: its fits to ${fits.length} data sets, their mean over ${sets}, and the truth. Bias² is ${squaredBias}.`,
      x: across(spread),
      y: { title: spread.response, domain },
      table: () => ({
        head: [spread.title, "Truth", "Mean fit"],
        rows: Array.from(x, (at, i) => [at, truth[i], mean[i]]),
      }),
      marks: [
        ...fits.map((y) => curve({ x, y, color: "train", width: 1, alpha: 0.45 })),
        curve({ x, y: mean, color: "series-4", width: 2.5, label: "Mean" }),
        curve({ x, y: truth, color: "truth", dash: [6, 4], label: "Truth" }),
      ],
    }),
  };
}

/** @param {View} view @returns {Panel} */
function ratioPanel(view) {
  const { spread } = view.result;
  const { x } = spread;
  const { size, ratio, ideal } = readSpread(view);
  const { summary } = ratio;
  const figures = summary
    ? `Mean ${number(summary.mean, 2)}, highest ${number(summary.highest, 2)}`
    : "No ratio: one tree does not vary";
  const slice = view.dataset.predictors > 1 ? " · Other predictors at their medians" : "";
  return {
    id: "ratio",
    title: "Spread of the average ÷ spread of one tree",
    note: `${figures} · Band: ± 2 standard errors${slice}`,
    height: 15,
    figure: plot({
      description: `The standard deviation of the average of ${count(size, "tree")} over that of one tree, along ${spread.title}. ${figures}. Independent trees would give ${number(ideal, 2)}.`,
      x: across(spread),
      y: {
        title: "Spread ratio",
        domain: [0, extent([ratio.value, [1.15]], { fromZero: true })[1] * 1.08],
      },
      table: () => ({
        head: [spread.title, "Ratio", "Standard error"],
        rows: Array.from(x, (at, i) => [at, ratio.value[i], ratio.se[i]]),
      }),
      marks: [
        ...stretches(ratio.value).map(([from, to]) =>
          band({
            x: x.subarray(from, to),
            low: ratio.low.subarray(from, to),
            high: ratio.high.subarray(from, to),
            color: "series-4",
          }),
        ),
        level({ y: 1, color: "muted", label: "No gain" }),
        level({ y: ideal, color: "series-0", label: `1/√${size}` }),
        curve({ x, y: ratio.value, color: "series-4", label: "Measured" }),
      ],
    }),
  };
}

/** Return the start and end of each unbroken run of numbers. @param {Float64Array} values */
function stretches(values) {
  /** @type {[number, number][]} */
  const runs = [];
  values.forEach((value, i) => {
    if (Number.isNaN(value)) return;
    if (runs.at(-1)?.[1] === i) runs[runs.length - 1][1]++;
    else runs.push([i, i + 1]);
  });
  return runs;
}
