/** Point by point: where an average is steadier than one tree, and where it is not. */

import { extent } from "../../widgets/axes.js";
import { count, fixed, number } from "../../widgets/format.js";
import { horizontalLine } from "../../widgets/guides.js";
import { band, curve } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { tableOf } from "../kit/error-panel.js";
import { averageShown } from "./shown.js";

/**
 * @import { Fits, Spread, View } from "#generated/labs/variance.js"
 * @import { Panel } from "../kit/lab.js"
 */

/**
 * @param {View} view
 * @param {Spread} spread
 */
export function spreadPanels(view, spread) {
  const { place, size } = averageShown(view);
  const title = `The average of ${count(size, "resampled tree")}`;
  return [
    fitsPanel(view, spread, "single", "One tree, on all the rows", spread.single),
    fitsPanel(view, spread, "average", title, spread.averages[place]),
    ratioPanel(view, spread),
  ];
}

/**
 * @param {Spread} spread
 * @returns {import("../../widgets/axes.js").Axis}
 */
const across = ({ title, x }) => ({ title, domain: extent([x]) });

/**
 * @param {View} view
 * @param {Spread} spread
 * @param {string} id
 * @param {string} title
 * @param {Fits} model
 * @returns {Panel}
 */
function fitsPanel({ result: { sets }, facts }, spread, id, title, { fits, mean, bias2 }) {
  const { x, truth, single, averages } = spread;
  const squaredBias = fixed(bias2, 3);
  const domain = extent([truth, ...single.fits, ...averages[averages.length - 1].fits]);
  return {
    id,
    title,
    tab: id === "single" ? "One tree" : "Average",
    note: `Thin: ${fits.length} of ${sets} data sets · Bias² ${squaredBias}`,
    figure: plot({
      description: `${title}: its fits to ${fits.length} data sets, their mean over ${sets}, and the truth. Bias² is ${squaredBias}.`,
      x: across(spread),
      y: { title: facts.response, domain },
      table: () => tableOf({ [spread.title]: x, Truth: truth, "Mean fit": mean }),
      marks: [
        ...fits.map((y) => curve({ x, y, color: "train", width: 1, alpha: 0.45 })),
        curve({ x, y: mean, color: "series-4", width: 2.5, label: "Mean" }),
        curve({ x, y: truth, color: "truth", dash: [6, 4], label: "Truth" }),
      ],
    }),
  };
}

/**
 * @param {View} view
 * @param {Spread} spread
 * @returns {Panel}
 */
function ratioPanel(view, spread) {
  const { place, size } = averageShown(view);
  const [x, ratio, ideal] = [spread.x, spread.ratios[place], size ** -0.5];
  const { mean_ratio: mean, highest_ratio: highest } = view.facts;
  const figures =
    mean !== null && highest !== null
      ? `Mean ${number(mean, 2)}, highest ${number(highest, 2)}`
      : "No ratio: one tree does not vary";
  const slice = view.dataset.predictors > 1 ? " · Other predictors at their medians" : "";
  return {
    id: "ratio",
    title: "Spread of the average ÷ spread of one tree",
    note: `${figures} · Band: ± 2 standard errors${slice}`,
    tab: "Ratio",
    figure: plot({
      description: `The standard deviation of the average of ${count(size, "tree")} over that of one tree, along ${spread.title}. ${figures}. Independent trees would give ${number(ideal, 2)}.`,
      x: across(spread),
      y: {
        title: "Spread ratio",
        domain: [0, extent([ratio.value, [1.15]], { fromZero: true })[1] * 1.08],
      },
      table: () => tableOf({ [spread.title]: x, Ratio: ratio.value, "Standard error": ratio.se }),
      marks: [
        band({ x, ...ratio, color: "series-4" }),
        horizontalLine({ y: 1, color: "muted", label: "No gain" }),
        horizontalLine({ y: ideal, color: "series-0", label: `1/√${size}` }),
        curve({ x, y: ratio.value, color: "series-4", label: "Measured" }),
      ],
    }),
  };
}
