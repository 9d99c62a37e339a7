/** The cut on screen, and how the panels write its numbers. */

import { date, fixed, number } from "../../widgets/format.js";
import { paletteOf } from "../../widgets/palette.js";
import { selectIfAny } from "../kit/selectors.js";

/**
 * @import { Cuts, Nodes, View } from "#generated/labs/split.js"
 * @typedef {ReturnType<typeof nodeAt>} Node
 * @typedef {ReturnType<typeof shownIn>} Shown
 */

/** For each way of scoring: what a leaf predicts, what the score is, and what each point adds. */
const NAMES = {
  squared_error: {
    centre: "mean",
    centres: "means",
    scoreName: "the sum of squared residuals",
    term: "(y − mean)²",
  },
  absolute_error: {
    centre: "median",
    centres: "medians",
    scoreName: "the sum of absolute residuals",
    term: "|y − median|",
  },
  gini: {
    centre: "commonest class",
    centres: "commonest classes",
    scoreName: "the Gini total, or how mixed the classes are",
    term: "(1 − own class's share)",
  },
};

/**
 * @param {Nodes} nodes
 * @param {number} i
 */
const nodeAt = ({ size, value, roundedScore, share, mix }, i) => ({
  size: size[i],
  value: value[i],
  score: roundedScore[i],
  share: share?.[i],
  mix: mix?.slice((i * mix.length) / size.length, ((i + 1) * mix.length) / size.length) ?? [],
});

/** @param {View} view */
export function shownIn({ result, settings, set }) {
  const { scene, cuts, criterion, decimals } = result;
  const index = cuts && selectIfAny(cuts.chosen, settings);
  const root = result.root && nodeAt(result.root, 0);
  const sides = cuts && index !== null && [nodeAt(cuts.left, index), nodeAt(cuts.right, index)];
  /** @type {(i: number, key?: "low" | "threshold" | "high") => string} */
  const place = (i, key = "threshold") => {
    if (!cuts) return "";
    if (scene.x.isDate) return date(cuts[key][i]);
    return `${Number(cuts[key][i].toFixed(cuts.decimals[i]))}`.replace(/^-/, "−");
  };
  const isExponential = Math.abs(decimals) > 6;
  const score = (/** @type {number} */ value) =>
    isExponential ? number(value, 5) : fixed(value, decimals);
  return {
    index,
    root,
    leaves: sides || (root ? [root] : []),
    isClasses: !!scene.response.classes,
    ...NAMES[criterion],
    place,
    gap: (/** @type {number} */ i) => `${place(i, "low")} to ${place(i, "high")}`,
    question: (/** @type {number} */ i) => `${scene.x.name} < ${place(i)}`,
    prediction: (/** @type {{ value: number, share?: number }} */ { value, share }) =>
      paletteOf(scene.response).text(value, share),
    score,
    /**
     * Return a cut's left, right and whole scores, with a further digit if there is room for one.
     * @type {(cuts: Cuts, i: number) => string[]}
     */
    terms({ left, right, ...total }, i) {
      if (isExponential) return [left, right, total].map((each) => score(each.roundedScore[i]));
      const places = root && root.score < 1e5 ? decimals + 1 : decimals;
      const [first, sum] = [left, total].map((each) => Number(each.score[i].toFixed(places)));
      return [first, sum - first, sum].map((value) => fixed(value, places));
    },
    moveTo: (/** @type {number} */ i, isFinal = true) =>
      set({ choose: "hand", cut: cuts?.threshold[i] }, isFinal),
  };
}
