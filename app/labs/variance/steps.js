/** The variance lab's lesson. */

import { html } from "lit";
import { count, fixed, number, percent } from "../../widgets/format.js";
import { entry, readMeasured, readSpread, withError } from "./reading.js";

/**
 * @import { Result, Settings, View } from "../variance.js"
 * @typedef {import("../kit/lab.js").Step<Settings, Result>} Step
 */

/** Return a step that has its say in the view that it opens, and describes any other. @param {Step} step @returns {Step} */
const inOwnView = (step) => ({
  ...step,
  text: (view) =>
    view.settings.show === step.set?.show
      ? step.text(view)
      : { formula: levers, measure: onTheCurve, spread: gains }[view.settings.show](view),
});

/** @param {View} view */
function levers({ result: { formula }, settings: { rho, trees } }) {
  const at = trees - 1;
  const times = Number.isNaN(formula.times[at])
    ? ""
    : `: ${number(formula.times[at])} times the gain of endless trees`;
  return `With correlation ρ = ${rho}, ${count(trees, "tree")} ${trees > 1 ? "keep" : "keeps"}
    ${number(formula.variance[at])} of one tree's variance; the floor is ${fixed(rho, 3)}. Trees less alike, with
    ρ = ${formula.lowerRho}, keep ${number(formula.lower[at])}${times}.`;
}

/** @param {View} view */
function onTheCurve(view) {
  const { chosen, place, size } = readMeasured(view);
  return `Over ${chosen.sets} fresh data sets, σ² is ${number(chosen.sigma2.value)} and ρ is
    ${withError(chosen.rho)}. At B = ${size} the formula gives ${number(chosen.expected.value[place])}; we
    measure ${withError(entry(chosen.variance, place))}. Bias, the gap between the mean prediction and the
    truth, does not average away.`;
}

/** @param {View} view */
function byPredictors(view) {
  const { byM } = view.result;
  const [most, least] = [byM[0], byM[byM.length - 1]];
  if (most === least) {
    return view.dataset.predictors > 1
      ? "Each split chooses among m random predictors. The other values of m are still to be measured."
      : "With one predictor every split must use it, so only the bootstrap can make the trees differ.";
  }
  const { place } = readMeasured(view);
  /** @param {number} from @param {number} to */
  const move = (from, to) =>
    `${to > from ? "rises" : to < from ? "falls" : "goes"} from ${number(from)} to ${number(to)}`;
  return `From m = ${most.m} to ${least.m}, ρ ${move(most.rho.value, least.rho.value)}, one tree's σ²
    ${move(most.sigma2.value, least.sigma2.value)} and bias²
    ${move(most.bias2.value[place], least.bias2.value[place])}. What counts is variance plus bias², and
    that is lowest here at m = ${best(view).m}.`;
}

/** Return the measured m with the least error. @param {View} view */
function best(view) {
  const { place } = readMeasured(view);
  return view.result.byM.reduce((a, b) => (b.error.value[place] < a.error.value[place] ? b : a));
}

const NO_RATIO =
  "One tree gives the same fit on every data set, so averaging has nothing to remove.";

/** @param {View} view */
function harms(view) {
  const { summary } = readSpread(view).ratio;
  if (!summary) return NO_RATIO;
  const isBlurred = view.settings.data === "ten-points" && summary.highest > 1.3;
  const moral = isBlurred
    ? "A resample that lacks a point beside the step cuts elsewhere, so bagging blurs a sharp step into a ramp."
    : summary.highest > 1
      ? "Where the ratio is above 1, averaging has made the prediction less steady."
      : "Here it is below 1 everywhere, so averaging does no such harm.";
  return `The spread (standard deviation) of the average is typically ${fixed(summary.median, 2)} times one tree's,
    and ${fixed(summary.highest, 2)} times at ${view.result.spread.title}\u00a0=\u00a0${number(summary.highestAt, 2)}. ${moral}`;
}

/** @param {View} view */
function gains(view) {
  const { size, ratio, ideal } = readSpread(view);
  if (!ratio.summary) return NO_RATIO;
  const { mean, gaining } = ratio.summary;
  const where = gaining === 1 ? "everywhere" : `at ${percent(gaining)} of the points`;
  const why = mean > 1.5 * ideal && size > 1 ? ", but these all learn from the same rows" : "";
  return `The average is steadier than one tree ${where}, with a mean spread ratio of ${fixed(mean, 2)}.
    Trees on ${count(size, "independent data set")} would give 1/√${size} = ${fixed(ideal, 2)}${why}.`;
}

/** @param {View} view */
function instrument(view) {
  const { place } = readMeasured(view);
  const { m, error } = best(view);
  const loans = view.link("a loan decision", "prune", { data: "loans", choose: "1se" });
  return html`Averaging suits plain prediction and wide data: at m = ${m}, variance plus bias² goes from
    ${number(error.value[0])} to ${number(error.value[place])}. Smooth sums and extrapolation need another model;
    ${loans} needs one readable, validated tree.`;
}

/** @type {Step[]} */
const STEPS = [
  {
    action: "Drag the orange line, then the diamond.",
    set: { show: "formula", rows: 200 },
    text: levers,
  },
  {
    action: "Follow the dots down the curve.",
    set: { show: "measure", rows: 200 },
    text: onTheCurve,
  },
  {
    action: "Press each m in the table.",
    set: { show: "measure", rows: 200, m: 1 },
    text: byPredictors,
  },
  {
    action: "Find where averaging does harm.",
    set: { show: "spread", data: "ten-points", depth: 1, sets: 300 },
    text: harms,
  },
  {
    action: "Slide B from 1 up to 50.",
    set: { show: "spread", data: "curve", depth: 3, sets: 300 },
    text: gains,
  },
  {
    action: "Raise m on wide data.",
    set: { show: "measure", data: "wide", m: 1, sets: 10, grown: 10 },
    text: instrument,
  },
];

export const steps = STEPS.map(inOwnView);
