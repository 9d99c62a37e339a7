/** The panel that plots many calls of the student's function: each cut, each subtree or each round. */

import { html } from "lit";
import { extent } from "../../widgets/axes.js";
import { count, number } from "../../widgets/format.js";
import { verticalLine } from "../../widgets/guides.js";
import { curve, dots } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { errorPanel } from "../kit/error-panel.js";

/**
 * @import { Cuts, Links, Scores, View } from "#generated/labs/code.js"
 * @import { ErrorChart } from "../kit/error-panel.js"
 */

/** @type {Record<string, { title: string, tab: string }>} */
export const CURVES = {
  sum_of_squares: { title: "The total for every cut", tab: "Every cut" },
  best_cut: { title: "The total for every cut", tab: "Every cut" },
  weakest_link: { title: "The weakest link of each subtree", tab: "Path" },
  boosting_update: { title: "Error after each round", tab: "Errors" },
};

const REFERENCE = { color: "branch", width: 6 };

/**
 * @param {View} view
 * @param {import("./pictures.js").Picture} picture
 * @returns {import("../kit/lab.js").Panel}
 */
export function curvePanel({ settings, set }, { drawing, at, origin }) {
  const card = { id: "curve", ...CURVES[settings.write], note: html`${origin}` };
  const { cuts, links, fits } = drawing ?? {};
  if (!drawing || !(cuts || links || fits))
    return {
      ...card,
      body: html`<p class="blank note">The curve appears here when your code has run.</p>`,
    };
  const x = drawing.scene.x;
  if (cuts && cuts.chosen !== null) return { ...card, figure: chosenCut(cuts, cuts.chosen, x) };
  const { label, ...chart } = cuts
    ? everyCut(cuts, at, x)
    : links
      ? path(links, at)
      : rounds(drawing.scores, at);
  const onMove = (/** @type {number} */ i, /** @type {boolean} */ isFinal) =>
    set({ at: i + 1 }, isFinal);
  const y = chart.curves.at(-1)?.y?.[at];
  return errorPanel({ ...card, ...chart, line: { index: at, y, label, onMove } });
}

/** @typedef {Omit<ErrorChart, "line"> & { label: string }} Chart */

/**
 * Return the student's curve over the reference's, which is wide so that it shows from beneath.
 * @param {Float64Array} yours
 * @param {Float64Array} reference
 */
const compared = (yours, reference) => [
  {
    y: reference,
    label: "Reference",
    color: "train",
    stroke: REFERENCE.color,
    width: REFERENCE.width,
  },
  { y: yours, label: "Yours", color: "cv", hasDots: yours.length < 20 },
];

/**
 * @param {Cuts} cuts
 * @param {number} at
 * @param {import("#generated/kit.js").Axis} x
 * @returns {Chart}
 */
const everyCut = ({ thresholds, left, right, total, reference }, at, x) => ({
  description:
    "The sum of squares of both sides together, for each cut: yours and the reference's.",
  x: { title: "Threshold", domain: x.domain, values: thresholds },
  y: { title: "Sum of squares" },
  columns: { Threshold: thresholds, Yours: total, Reference: reference },
  curves: compared(total, reference),
  label: `${number(left[at])} + ${number(right[at])} = ${number(total[at])}`,
});

/**
 * @param {Cuts} cuts
 * @param {number} chosen the last
 * @param {import("#generated/kit.js").Axis} x
 */
function chosenCut({ thresholds, reference }, chosen, x) {
  const yours = { x: [thresholds[chosen]], y: [reference[chosen]] };
  return plot({
    description: `The sum of squares for each cut. The code's cut leaves ${number(reference[chosen])}.`,
    x: { title: "Threshold", domain: x.domain },
    y: { title: "Sum of squares", domain: extent([reference]) },
    marks: [
      curve({
        x: thresholds.slice(0, chosen),
        y: reference.slice(0, chosen),
        color: "train",
        label: "Reference",
      }),
      verticalLine({ x: thresholds[chosen], color: "accent", dash: [], width: 2 }),
      dots({ ...yours, fill: "accent", stroke: "card", radius: 5 }),
    ],
  });
}

/**
 * @param {Links} links
 * @param {number} at
 * @returns {Chart}
 */
const path = ({ leaves, alpha, reference }, at) => ({
  description: "The weakest link of each subtree on the pruning path: yours and the reference's.",
  x: { title: "Leaves", domain: [1, leaves[leaves.length - 1]], values: leaves, whole: true },
  y: { title: "α" },
  columns: { Leaves: leaves, Yours: alpha, Reference: reference },
  curves: compared(alpha, reference),
  label: `${count(leaves[at], "leaf")} · α = ${number(alpha[at])}`,
});

/**
 * @param {Scores} scores
 * @param {number} at
 * @returns {Chart}
 */
function rounds({ train, test }, at) {
  const values = Array.from(train, (_, round) => round);
  const tested = Number.isNaN(test[0]) ? null : test;
  const [, highest] = extent([train, tested], { fromZero: true });
  return {
    description: "Mean squared error after each round of boosting.",
    x: { title: "Rounds", domain: [0, values.length - 1], values, whole: true },
    // A fit that runs away goes off the top, or its start could not be seen.
    y: { title: "Squared error", domain: [0, Math.min(highest, 4 * train[0])] },
    columns: { Round: values, Training: train, Test: tested },
    curves: [
      { y: tested, color: "test", label: "Test", width: 1.5 },
      { y: train, color: "train", label: "Training" },
    ],
    label: count(at, "round"),
  };
}
