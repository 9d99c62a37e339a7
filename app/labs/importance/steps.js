/** The importance lab's lesson. */

import { count, fixed, number, percent, whole } from "../../widgets/format.js";
import { paletteOf } from "../../widgets/palette.js";
import { leaders, scoreName } from "./reading.js";

/** @import { Settings, View } from "../importance.js" */

/** @param {View} view */
function twoMeasures(view) {
  const { names, impurity, falls } = view.result.bars;
  const [first] = leaders(impurity, 1);
  const score = view.dataset.isClasses ? "accuracy" : "R² (variance explained)";
  return `Impurity importance adds up the gains of a predictor's splits: ${names[first]} has
    ${percent(impurity.value[first])}. Permutation importance is how far ${score} falls on unseen rows
    when it is shuffled${falls ? `: ${fixed(falls.value[first], 3)} ± ${fixed(falls.spread[first], 3)} over ten shuffles` : ""}.`;
}

/** @param {View} view */
function dependence({ result: { bars, dependence, scene }, dataset }) {
  const name = bars.names[bars.selected];
  const y = dependence?.average[0];
  const write = dataset.isClasses ? percent : paletteOf(scene.response).text;
  const range = y
    ? `Here ${dependence?.classes.length ? `the probability of ${dependence.classes[0]}` : "that"} runs between ${write(Math.min(...y))} and ${write(Math.max(...y))}.`
    : "";
  return `Importance says how much, not which way. Partial dependence gives every row the same ${name},
    averages the forest's predictions, and repeats for each value. ${range} It describes the model,
    not a cause.`;
}

/** @param {View} view */
function decoy(view) {
  const { noise, impurity, falls, total } = view.result.bars;
  const why = "More values offer more cuts, and some fit the training rows by luck.";
  if (noise === null) return `The column will be pure noise, unrelated to the response. ${why}`;
  const shuffled = falls
    ? ` Shuffling it costs ${fixed(falls.value[noise], 3)} ± ${fixed(falls.spread[noise], 3)} in ${scoreName(view)} on unseen rows.`
    : "";
  return `The column is pure noise, yet gets ${percent(impurity.value[noise], 1)} of the impurity
    importance, ranking ${impurity.rank[noise]} of ${whole(total)}. ${why}${shuffled}`;
}

/** @param {View} view */
function copied({ result: { bars } }) {
  const { names, impurity, falls, original, copy } = bars;
  if (original === null || copy === null || !impurity.before) {
    return "A copy adds no information, but the trees can use either column. Watch where the credit goes.";
  }
  const shuffled = falls?.before
    ? ` Shuffling it cost ${fixed(falls.before[original], 3)} and now costs ${fixed(falls.value[original], 3)}, with the copy left intact.`
    : "";
  return `Alone, ${names[original]} had ${percent(impurity.before[original])} of the impurity importance; now it
    has ${percent(impurity.value[original])} and its copy ${percent(impurity.value[copy])}.${shuffled}
    Predictors that move together share their credit.`;
}

/** @param {View} view */
function oneTree({ result: { bars, doubts } }) {
  const { names, root, falls } = bars;
  if (root === null)
    return "This tree makes no split at all, which shows no predictor to be useless.";
  if (!doubts || !falls) return "A root is one greedy choice, not a ranking.";
  const rest = Number.isNaN(doubts.unusedError)
    ? "Nor would ignoring a predictor show it to be useless."
    : `Unused need not mean useless: a forest on the ${count(doubts.unused, "predictor")} ignored has error
      ${number(doubts.unusedError)}, against ${number(doubts.guessError)} for a constant.`;
  return `The root is not a ranking: ${names[root]} is the root in ${percent(doubts.rootShare)} of resamples,
    and number ${falls.rank[root]} by shuffling. ${rest}`;
}

/** @param {View} view */
function instrument({ result: { bars }, settings }) {
  const top = leaders(bars.falls ?? bars.impurity, 5).map((i) => bars.names[i]);
  const truth = settings.data === "wide" ? "; the real ones are x1 to x5" : "";
  return `Importance gives a shortlist, not proof: of ${count(bars.total, "predictor")} it leads with
    ${top.slice(0, truth ? 5 : 3).join(", ")}${truth}. It cannot tell one applicant why a loan was
    refused. That needs one readable, validated tree.`;
}

/** @type {import("../kit/lab.js").Step<Settings, import("./reading.js").Result>[]} */
export const steps = [
  { action: "Compare the two sets of bars.", text: twoMeasures },
  { action: "Click one bar after another.", text: dependence },
  {
    action: "Change the noise column's number of values.",
    set: { data: "loans", decoy: "many" },
    text: decoy,
  },
  { action: "Turn the copy off and on.", set: { copy: true }, text: copied },
  { action: "Compare the small tree with the bars.", set: { data: "correlated" }, text: oneTree },
  {
    action: "Switch between the Wide and Loans data.",
    set: { data: "wide", size: 50 },
    text: instrument,
  },
];
