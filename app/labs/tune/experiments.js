/** The experiments beside the search: repeating it, bias and variance, stopping or pruning. */

import { html } from "lit";
import { extent } from "../../widgets/axes.js";
import { number } from "../../widgets/format.js";
import { horizontalLine } from "../../widgets/guides.js";
import { curve, dots } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { errorPanel, tableOf } from "../kit/error-panel.js";
import { metricOf } from "../kit/metrics.js";
import { axisOf, cellName, choose, chosenCell } from "./choice.js";

/** @import { Stopping, View } from "#generated/labs/tune.js" */

/**
 * @param {View} view
 * @returns {import("../kit/lab.js").Panel}
 */
export function repeatsPanel(view) {
  const card = { id: "repeats", title: "Each search's winner", tab: "Repeats" };
  const { repeats } = view.result;
  if (!repeats)
    return { ...card, body: html`<p class="note">No other search has finished yet.</p>` };
  const { cv, unseen, meanCv, meanUnseen, fixedCv, fixedUnseen } = repeats;
  const { text, axis } = metricOf(view);
  const x = Array.from(cv, (_, i) => i + 1);
  const title = view.dataset.isSimulated ? "Fresh sample" : "Split of the training rows";
  return {
    ...card,
    note: `CV was the lower in ${view.facts.n_flattered} of ${cv.length}`,
    body:
      view.size === "phone"
        ? undefined
        : html`<p class="note">Your cell did not have to win. Its means: CV ${text(fixedCv)}, new rows ${text(fixedUnseen)}.</p>`,
    figure: plot({
      description: `The winners of ${cv.length} searches. Their mean error is ${text(meanCv)} by CV, and ${text(meanUnseen)} on new rows.`,
      x: { title, domain: [0.5, view.settings.samples + 0.5], whole: true },
      y: { ...axis, domain: extent([cv, unseen]) },
      table: () => tableOf({ [title]: x, CV: cv, "New rows": unseen }),
      marks: [
        ...x.map((at, i) => curve({ x: [at, at], y: [cv[i], unseen[i]], color: "branch" })),
        horizontalLine({ y: meanUnseen, color: "test", label: `New ${text(meanUnseen)}` }),
        horizontalLine({ y: meanCv, color: "cv", label: `CV ${text(meanCv)}` }),
        dots({ x, y: unseen, fill: "test", kind: 1 }),
        dots({ x, y: cv, fill: "cv" }),
      ],
    }),
  };
}

/**
 * @param {View} view
 * @returns {import("../kit/lab.js").Panel}
 */
export function biasPanel(view) {
  const card = { id: "bias", title: "Bias² and variance", tab: "Bias", height: 18 };
  const { across, decomposition } = view.result;
  if (!decomposition) {
    const cause = view.dataset.isSimulated
      ? "Two fresh samples have to be fitted first."
      : "Bias is measured from the truth, which only simulated data have. Pick some under Data.";
    return { ...card, body: html`<p class="note">${cause}</p>` };
  }
  const { bias, variance, total, nSamples } = decomposition;
  const [x, cell] = [axisOf(across), chosenCell(view)];
  const place = cell % across.values.length;
  const parts = (/** @type {number} */ i) =>
    `bias² ${number(bias[i])} + variance ${number(variance[i])} = ${number(total[i])}`;
  return errorPanel({
    ...card,
    note: `Over ${nSamples} fresh samples`,
    description: `Bias² and variance against ${across.title}. At ${cellName(view.result, cell)}: ${parts(place)}.`,
    x,
    y: { title: "Squared distance from the truth" },
    columns: {
      [across.title]: across.values.map((value) => value ?? Infinity),
      "Bias²": bias,
      Variance: variance,
      Sum: total,
    },
    curves: [
      { y: total, color: "test", label: "Sum", width: 2.5, hasDots: true },
      { y: bias, color: "series-3", label: "Bias²", hasDots: true },
      { y: variance, color: "series-2", label: "Variance", hasDots: true },
    ],
    line: {
      index: place,
      y: total[place],
      label: cellName(view.result, cell),
      tip: (i) => ({ title: cellName(view.result, cell - place + i), lines: [parts(i)] }),
      onMove: (i, isFinal) => choose(view, cell - place + i, isFinal),
    },
  });
}

/**
 * @param {View} view
 * @param {Stopping} stopping
 */
export function pricesPanel(view, { prices, at, stopped, pruned }) {
  const { text, axis } = metricOf(view);
  const index = view.ui.price ?? at;
  const tip = (/** @type {number} */ i) => ({
    title: `Price ${prices.labels[i]}`,
    lines: [`stopped ${text(stopped.cv[i])}`, `pruned ${text(pruned.cv[i])}`],
  });
  return errorPanel({
    id: "prices",
    title: `Error by ${view.result.nFolds}-fold CV`,
    tab: "Errors",
    note: "The price is a share of the impurity at the root",
    height: 18,
    description: `CV error against the price of a split. ${tip(index).title}: ${tip(index).lines.join(", ")}.`,
    x: axisOf(prices),
    y: axis,
    columns: { "Price, %": prices.values.map(Number), Stopped: stopped.cv, Pruned: pruned.cv },
    curves: [
      { y: stopped.cv, color: "series-3", label: "Stopped", hasDots: true },
      { y: pruned.cv, color: "series-2", label: "Pruned", hasDots: true },
    ],
    line: {
      index,
      y: pruned.cv[index],
      label: tip(index).title,
      tip,
      onMove(i, isFinal) {
        view.setUi({ price: i });
        view.set({ price: Number(prices.values[i]) }, isFinal);
      },
    },
  });
}
