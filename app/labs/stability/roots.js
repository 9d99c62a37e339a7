/** The panel on first splits: a tally of predictors, and where the leading ones were cut. */

import { cellOf, valueText } from "../../widgets/axes.js";
import { barsFigure } from "../../widgets/bars.js";
import { count, percent, whole } from "../../widgets/format.js";
import { verticalLine } from "../../widgets/guides.js";
import { histogram } from "../../widgets/histogram.js";
import { multiples } from "../../widgets/multiples.js";
import { plot } from "../../widgets/plot.js";

/** @import { Root, View } from "#generated/labs/stability.js" */

const [MAX_BARS, MAX_HISTOGRAMS, MAX_TABLE_ROWS] = [5, 2, 20];
const BARS = { description: "", title: "Resamples", format: whole };

/** @param {View} view */
export function rootsPanel(view) {
  const { roots, resamples, scene } = view.result;
  const leaders = roots.slice(0, MAX_HISTOGRAMS);
  const drawn = view.size === "phone" ? leaders.slice(0, 1) : leaders;
  const summaries = leaders.map(
    ({ column, count: n, rules: [[rule, times]] }) =>
      ` ${scene.columns[column]} in ${whole(n)}, most often ${rule} (${percent(times / resamples)}).`,
  );
  const row = (
    /** @type {Root} */ { column, count: n, thresholds, histogram, rules: [[rule]] },
  ) => {
    const ends = thresholds.length ? [Math.min(...thresholds), Math.max(...thresholds)] : ["", ""];
    return [scene.columns[column], n, ...ends.map((end) => cellOf(histogram ?? {}, end)), rule];
  };
  return {
    id: "roots",
    title: `First split of ${count(resamples, "resample")}`,
    note: `${roots.length > MAX_BARS ? `The commonest ${MAX_BARS} of ${roots.length} predictors · ` : ""}Dashed: the original threshold`,
    tab: "First splits",
    figure: multiples({
      description: `The first split of ${count(resamples, "resample")}.${summaries.join("") || " None splits."}`,
      table: () => ({
        head: ["Predictor", "Resamples", "Lowest threshold", "Highest threshold", "Commonest"],
        rows: roots.slice(0, MAX_TABLE_ROWS).map(row),
      }),
      narrowest: narrowestPart(view, drawn.length),
      parts: [tally(view), ...drawn.map((root, i) => cutsOf(view, root, `series-${i}`))],
    }),
  };
}

/**
 * Return a part's least width. A step's panel is tall, so there the parts go one above another.
 * @param {View} view
 * @param {number} nHistograms
 */
function narrowestPart({ size, showsEverything }, nHistograms) {
  if (size === "phone") return 140;
  return showsEverything ? 165 + 5 * nHistograms : 300;
}

/** @param {View} view */
function tally({ result: { roots, scene, resamples } }) {
  // With few predictors, those that never come first are worth seeing too.
  const few = scene.columns.length > MAX_BARS ? [] : scene.columns.keys();
  const columns = new Set([...roots.map((root) => root.column), ...few]);
  const bars = [...columns].slice(0, MAX_BARS).map((column, i) => ({
    name: scene.columns[column],
    value: roots[i]?.count ?? 0,
    text: percent((roots[i]?.count ?? 0) / resamples, 1).replace(".0", ""),
    color: i < MAX_HISTOGRAMS ? `series-${i}` : "train",
  }));
  return {
    title: "Which predictor",
    figure: barsFigure({ ...BARS, bars, domain: [0, resamples] }),
  };
}

/**
 * @param {View} view
 * @param {Root} root
 * @param {string} color
 */
function cutsOf({ result: { gallery, scene } }, { column, rules, histogram: binned }, color) {
  const name = scene.columns[column];
  if (!binned) {
    const levels = (/** @type {string} */ rule) => rule.slice(name.length).replace(/^ in /, "");
    const bars = rules.map(([rule, value]) => ({ name: levels(rule), value, color }));
    return { title: `How ${name} is divided`, figure: barsFigure({ ...BARS, bars }) };
  }
  const { starts, ends, counts, domain, isDate } = binned;
  const axis = { name, title: name, column, levels: [], domain, isDate };
  const text = (/** @type {number} */ at) => valueText(axis, at).replace(/(\.\d*[1-9])0+$/, "$1");
  const tip = (/** @type {number} */ i) => ({
    title: `${text(starts[i])} to ${text(ends[i])}`,
    lines: [count(counts[i], "resample")],
  });
  const [original] = gallery;
  return {
    title: `Where ${name} is cut`,
    figure: plot({
      description: "",
      x: axis,
      y: { title: "Resamples", domain: [0, 1.2 * Math.max(...counts)], whole: true },
      marks: [
        original.column[0] === column &&
          verticalLine({ x: original.threshold[0], color: "ink", width: 1 }),
        histogram({ bins: { from: starts, to: ends, count: counts }, color, tip }),
      ],
    }),
  };
}
