/** The first lesson of the course. It assumes nothing. */

import { percent, plural } from "../../widgets/format.js";
import { read } from "./reading.js";

/**
 * @import { Settings, View } from "../split.js"
 * @import { Cuts, Reading } from "./reading.js"
 */

/** The ten points as three shelves, the middle one almost halfway. @type {Partial<Settings>} */
export const NEAR_TIE = {
  data: "ten-points",
  edits: "m3,-1,5_m4,-1,5.3_m5,-1,4.8_m6,-1,5.2",
  loss: "squared_error",
  choose: "best",
};

/**
 * Return a step's text for when there is a cut worth making, and a plain sentence otherwise.
 * @param {(cuts: Cuts, reading: Reading, view: View) => string} text
 */
const withCuts = (text) => (/** @type {View} */ view) => {
  const { cuts, offered } = view.result;
  if (cuts?.helps) return text(cuts, read(view), view);
  return offered.length
    ? "No cut can improve on these points as they are. Move or add some, or press Reset."
    : `That needs a numeric predictor, and these data have only categories. Choose another data set,
      or go on to the next lab, which splits categories too.`;
};

/** @type {import("../kit/lab.js").Step<Settings, import("./reading.js").Result>[]} */
export const steps = [
  {
    action: "Drag a point up or down.",
    set: { choose: "none", edits: "" },
    text(view) {
      const { scene, whole } = view.result;
      if (!whole) return "There are none left: choose Add and click in the plot, or press Reset.";
      const { isClasses, centre, prediction, score } = read(view);
      if (isClasses)
        return `Each band is a class of ${scene.y.title}. The simplest guess ignores ${scene.x.name}: the
          commonest class, ${prediction(whole)}. To score the mixing, each point adds the share of points
          outside its class. That is the Gini total: ${score(whole.score)}. One class alone scores 0.`;
      const sizing = centre === "mean" ? "Square them" : "Drop their signs";
      return `We want to predict ${scene.y.title} from ${scene.x.name}. The simplest guess ignores
        ${scene.x.name}: the ${centre}, ${prediction(whole)}. Each miss, a grey stalk, is a residual.
        ${sizing}, so that ups and downs cannot cancel, and add them to get a score: ${score(whole.score)}.`;
    },
  },
  {
    action: "Drag the orange line to lower the score.",
    set: { choose: "hand", edits: "" },
    text: withCuts((cuts, { index, question, score, centre }) => {
      const shown = index ?? cuts.best;
      const isBest = shown === cuts.best || (shown === cuts.second && !cuts.margin);
      const verdict = isBest ? "No cut does better." : "Can you do better?";
      return `The cut asks “is ${question(shown)}?” and splits the points into two groups, called leaves.
        Each leaf predicts its own ${centre}. That is already a small decision tree. It scores
        ${score(cuts.score[shown])}. ${verdict}`;
    }),
  },
  {
    action: "Read down the table of cuts.",
    set: { choose: "best" },
    text: withCuts(({ tried, best, ...cuts }, { score, gap }) => {
      return `A tree tries every cut, here ${tried}, and keeps the lowest score: ${score(cuts.score[best])}.
        The drop, ${score(cuts.gain[best])} (${percent(cuts.gainShare[best], 1)}), is its gain. Any
        threshold (place to cut) in the green gap, ${gap(best)}, makes the
        same leaves; the midpoint is only a convention.`;
    }),
  },
  {
    action: "Drag one of the middle points down a little.",
    set: NEAR_TIE,
    text: withCuts(({ best, second, margin, ...cuts }, { question, score, isClasses }) => {
      if (second === null)
        return `Only one cut is possible, ${question(best)}, so it has no rival.`;
      const lead = margin
        ? `beats ${question(second)} by ${score(margin)}`
        : `ties with ${question(second)}`;
      const hint = isClasses ? " A point changes class only in another band." : "";
      const verdict = cuts.isClose
        ? "That is a near-tie: a small change to one point can hand the win to the other cut."
        : "That is a clear lead, but when two cuts nearly tie, one point can decide between them.";
      return `The cut ${question(best)} ${lead}, out of a gain of ${score(cuts.gain[best])}. ${verdict}
        A tree reports only the winner, never how close it was.${hint}`;
    }),
  },
  {
    action: "Switch “Score by” back and forth.",
    set: { data: "ten-points", edits: "m2,-1,9", loss: "absolute_error", choose: "best" },
    text: withCuts((_, { index, leaves, isClasses, prediction, centre }) => {
      if (isClasses)
        return `That needs a numeric response, so choose a data set with one. Classes have no mean or
          median, and here they are always scored by the Gini total. A later lab compares it with
          other scores for classes.`;
      const left = `${prediction(leaves[0])} ${index === null ? "here" : "on the left"}`;
      return centre === "median"
        ? `Absolute error adds up the residuals' lengths without squaring them. The best guess is then a
          leaf's median, its middle value: ${left}. A stray point hardly moves a median,
          however far it strays.`
        : `Squared error makes one long residual cost more than several short ones. The best guess is
          then a leaf's mean: ${left}. A stray point drags a mean after it, and the further it
          strays the more it drags.`;
    }),
  },
  {
    action: "Switch the predictor above the data.",
    set: { data: "hitters", choose: "best" },
    text: withCuts(({ best, gainShare }, { question }, { result: { scene } }) => {
      return `A predictor is a column to predict from. For these ${plural(scene.unit)}, ${question(best)} gains
        ${percent(gainShare[best], 1)}. A tree takes the best cut of any predictor, then searches again
        inside each leaf, as the next lab shows.`;
    }),
  },
];
