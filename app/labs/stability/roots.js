/** The panel on first splits: a tally of predictors, and where the leading ones were cut. */

import { scaleOf } from "../../widgets/axes.js";
import { barsFigure } from "../../widgets/bars.js";
import { count, percent, whole } from "../../widgets/format.js";
import { upright } from "../../widgets/guides.js";
import { histogram } from "../../widgets/histogram.js";
import { multiples } from "../../widgets/multiples.js";
import { plot } from "../../widgets/plot.js";
import { thresholdText } from "./reading.js";

/**
 * @import { Part } from "../../widgets/multiples.js"
 * @import { View } from "../stability.js"
 * @import { Root } from "./reading.js"
 */

const [BARS, HISTOGRAMS] = [5, 2];

/** @param {View} view @returns {import("../kit/lab.js").Panel} */
export function rootsPanel(view) {
  const { roots, rootColumns, grown } = view.result;
  const leaders = roots.slice(0, HISTOGRAMS);
  const said = leaders.map(
    ({ name, count: n, rules: [usual] }) =>
      ` ${name} in ${whole(n)}, most often ${usual.text} (${percent(usual.share)}).`,
  );
  const hidden = rootColumns > BARS ? `The commonest ${BARS} of ${rootColumns} predictors · ` : "";
  return {
    id: "roots",
    title: `First split of ${count(grown, "resample")}`,
    note: `${hidden}Dashed: the original threshold`,
    height: 10 * (1 + leaders.length),
    figure: multiples({
      description: `The first split of ${count(grown, "resample")}.${said.join("") || " None splits."}`,
      table: () => ({
        head: ["Predictor", "Resamples", "Lowest threshold", "Highest threshold", "Commonest"],
        rows: roots.map(({ name, count: n, thresholds, rules }) => [
          name,
          n,
          thresholds?.low ?? "",
          thresholds?.high ?? "",
          rules[0].text,
        ]),
      }),
      narrowest: 165 + 5 * leaders.length,
      parts: [tally(view), ...leaders.map((root, i) => cutsOf(view, root, `series-${i}`))],
    }),
  };
}

/** @param {View} view @returns {Part} */
function tally({ result: { roots, scene, grown } }) {
  const chosen = roots.map(({ name, count: value, share }, i) => ({
    name,
    value,
    text: percent(share, 1).replace(".0", ""),
    color: i < HISTOGRAMS ? `series-${i}` : "train",
  }));
  // With few predictors, those that never come first are worth seeing too.
  const never = (scene.columns.length > BARS ? [] : scene.columns)
    .filter((name) => roots.every((root) => root.name !== name))
    .map((name) => ({ name, value: 0, text: percent(0) }));
  const bars = [...chosen, ...never].slice(0, BARS);
  return {
    title: "Which predictor",
    figure: barsFigure({
      description: "",
      title: "Resamples",
      bars,
      domain: [0, grown],
      format: whole,
    }),
  };
}

/** @param {View} view @param {Root} root @param {string} color @returns {Part} */
function cutsOf({ result: { tree, scene } }, root, color) {
  const { name, thresholds, rules, axis } = root;
  if (!thresholds) {
    const bars = rules.map(({ text, count: value }) => ({
      name: text.slice(name.length).replace(/^ in /, ""),
      value,
      color,
    }));
    const figure = barsFigure({ description: "", title: "Resamples", bars, format: whole });
    return { title: `How ${name} is divided`, figure };
  }
  const { bins } = thresholds;
  const tip = (/** @type {number} */ i) => ({
    title: `${thresholdText(root, bins.from[i])} to ${thresholdText(root, bins.to[i])}`,
    lines: [count(bins.count[i], "resample")],
  });
  const [low, high] = scaleOf(axis, 0, 1).nice(2).domain(); // a narrow axis needs ticks at its ends
  const isOriginal = scene.columns[tree.column[0]] === name;
  return {
    title: `Where ${name} is cut`,
    figure: plot({
      description: "",
      x: { ...axis, domain: [low, high] },
      y: {
        title: "Resamples",
        domain: [0, 1.2 * Math.max(...Array.from(bins.count))],
        whole: true,
      },
      marks: [
        isOriginal && upright({ x: tree.threshold[0], color: "ink", width: 1 }),
        histogram({ bins, color, tip }),
      ],
    }),
  };
}
