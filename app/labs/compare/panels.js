/** The comparison's table, bars and curves. Choosing a method in one picks it out in all. */

import { html, nothing } from "lit";
import { barsFigure } from "../../widgets/bars.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, fixed, whole } from "../../widgets/format.js";
import { level } from "../../widgets/guides.js";
import { curve } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { errorText, withUnit } from "../kit/errors.js";
import { baselineGuess, errorAt, fullName, isSingle, winnersOf } from "./reading.js";

/**
 * @import { Panel } from "../kit/lab.js"
 * @import { Curve, Row, View } from "./reading.js"
 */

/** @type {Record<string, string>} */
const COLORS = {
  baseline: "muted",
  line: "train",
  tree: "train",
  bagging: "series-0",
  forest: "series-2",
  boosting: "test",
  fast: "series-3",
  slow: "series-4",
  stumps: "series-1",
};

/** @param {View} view */
export const panels = (view) => [tablePanel(view), barsPanel(view), curvesPanel(view)];

/** @param {View} view */
const chosenRow = ({ result, settings }) => result.rows[settings.method ?? -1];

/** @param {View} view */
const errorAxis = (view) =>
  view.dataset.isClasses
    ? {
        title: "Test error rate",
        format: (/** @type {number} */ share) => `${Number((100 * share).toPrecision(6))}%`,
      }
    : { title: withUnit(view, "Test mean squared error") };

/** @param {View} view @param {Row} row */
const withSpread = (view, { error, spread }) =>
  `${errorText(view, error)}${spread === null ? "" : ` ±\u00a0${errorText(view, spread, 2)}`}`;

/** @param {Row} row */
function sizeText(row) {
  if (row.leaves !== null) return count(Math.round(row.leaves), "leaf");
  return isSingle(row) ? "" : whole(row.count);
}

/**
 * Say what the star means, or why there is none, and how many samples that rests on.
 * @param {View} view
 */
function starNote({ result, settings }) {
  if (!result.nSamples) return "First sample unfinished: no winner yet";
  const meaning = winnersOf(result).length ? "★ Lowest error" : "Nothing beats the baseline";
  return settings.samples > 1 ? `${meaning} · ${count(result.nSamples, "sample")}` : meaning;
}

/** @param {View} view @returns {Panel} */
function tablePanel(view) {
  const { rows } = view.result;
  /** @type {[string, (row: Row) => string, boolean][]} */
  const all = [
    ["Trees", sizeText, true],
    ["Test error", (row) => withSpread(view, row), true],
    [
      "Published",
      (row) => (row.published === null ? "" : fixed(row.published, 2)),
      rows.some((row) => row.published !== null),
    ],
    [
      "Wins",
      (row) => (row.place === null || row.key === "baseline" ? "" : `${row.wins}`),
      view.settings.samples > 1,
    ],
    ["Out of bag", (row) => (row.outOfBag === null ? "" : errorText(view, row.outOfBag)), true],
    ["Fit, ms", (row) => (row.seconds === null ? "–" : whole(Math.ceil(1000 * row.seconds))), true],
  ];
  const columns = all.filter(([, , isShown]) => isShown);
  const line = (/** @type {Row} */ row) =>
    html`<tr class="${row === chosenRow(view) ? "chosen" : ""} ${row.isWinner ? "winner" : ""}">
      <th scope="row">${row.name.replace(" = ", "\u00a0=\u00a0")}${row.key === "baseline" ? `: ${baselineGuess(view)}` : nothing}${row.isWinner ? "\u00a0★" : nothing}</th>
      ${columns.map(([, cell]) => html`<td>${cell(row)}</td>`)}</tr>`;
  return {
    id: "table",
    title: "Methods",
    note: `${starNote(view)} · Boosting has depth 2`,
    body: html`<table class="methods">
      <thead><tr><th scope="col">Method</th>${columns.map(([name]) => html`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>${rows.map(line)}</tbody></table>`,
  };
}

/** @param {View} view @returns {Panel} */
function barsPanel(view) {
  const { result, settings } = view;
  const lowest = winnersOf(result).map(
    (row) => `${fullName(result, row)}, with ${withSpread(view, row)}`,
  );
  const bars = result.rows.map((row) => ({
    name: fullName(result, row),
    value: row.error ?? 0,
    low: row.whisker?.[0],
    high: row.whisker?.[1],
    color: COLORS[row.key],
    text: errorText(view, row.error),
  }));
  return {
    id: "bars",
    title: "Test error",
    note:
      result.nSamples > 1
        ? "Whiskers: ± 1 standard deviation"
        : "Choose a bar to pick out its curve",
    height: 17,
    figure: barsFigure({
      description: `Each method's test error. ${lowest.length ? `Lowest: ${lowest.join("; ")}` : starNote(view)}.`,
      ...errorAxis(view),
      bars,
      selected: settings.method,
      onSelect: (index) => view.set({ method: index === settings.method ? null : index }),
    }),
  };
}

/** @param {View} view @returns {Panel} */
function curvesPanel(view) {
  const { rows, curves, floor } = view.result;
  const most = Math.max(...rows.map((row) => row.count));
  const begun = curves.filter(({ y }) => y.length);
  const stops = [...new Set([1, ...begun.flatMap(({ x }) => [...x])])].sort((a, b) => a - b);
  const index = stops.findLastIndex((n) => n <= (view.settings.trees ?? most));
  const at = (/** @type {number} */ trees) =>
    begun.map((each) => `${each.name}: ${errorText(view, errorAt(each, trees))}`);
  const chosen = chosenRow(view)?.key;
  const styleOf = (/** @type {string} */ key) => ({
    color: COLORS[key],
    alpha: chosen && key !== chosen ? 0.45 : 1,
    width: key === chosen ? 3.5 : 2,
  });
  const ceiling = Math.min(ceilingOf(view.result, chosen), view.dataset.isClasses ? 1 : Infinity);
  const levels = rows
    .filter(isSingle)
    .map(
      ({ key, name, error }) =>
        error !== null &&
        error <= ceiling &&
        level({ y: error, label: name, ...styleOf(key), width: key === chosen ? 3 : 1.5 }),
    );
  return {
    id: "curves",
    title: "Error against trees",
    note:
      floor === null
        ? "The noise floor of these data is unknown"
        : `Noise floor: the truth itself scores ${errorText(view, floor)}`,
    height: 27,
    figure: plot({
      description: `Test error against the number of trees. With at most ${count(stops[index], "tree")}: ${at(stops[index]).join("; ")}.`,
      keys: CURSOR_KEYS,
      x: {
        title: view.dataset.isClasses ? "Trees, or rounds of boosting" : "Trees",
        domain: [1, most],
        log: true,
      },
      y: { ...errorAxis(view), domain: [0, ceiling] },
      margins: { top: 26 },
      marks: [
        ...levels,
        floor !== null && level({ y: floor, color: "truth", label: "Noise floor" }),
        ...begun.flatMap((each) => [
          leader(each, most),
          curve({ x: each.x, y: each.y, label: each.name, ...styleOf(each.key) }),
        ]),
        cursor({
          stops,
          index,
          label: count(stops[index], "tree"),
          tip: (i) => ({ title: `With at most ${count(stops[i], "tree")}`, lines: at(stops[i]) }),
          onMove: (i, isFinal) => view.set({ trees: stops[i] }, isFinal),
        }),
      ],
    }),
  };
}

/**
 * The first few trees may run off the top, or the finished methods could not be told apart. So may
 * the baseline, unless it is picked out or there is no other row yet.
 * @param {import("./reading.js").Result} result
 * @param {string | undefined} chosen
 */
function ceilingOf({ rows, curves, floor }, chosen) {
  const kept = chosen === "baseline" || rows[1].error === null ? rows : rows.slice(1);
  const ends = [...kept.map(({ error }) => error), ...curves.map(({ y }) => y.at(-1)), floor];
  return 1.3 * Math.max(...ends.map((error) => error ?? 0));
}

/** A dotted line from the end of a short curve to its name. @param {Curve} short @param {number} to @returns {import("../../widgets/plot.js").Mark} */
function leader({ key, x, y }, to) {
  const [from, height] = [x[x.length - 1], y[y.length - 1]];
  const { draw } = curve({
    x: [from, to],
    y: [height, height],
    color: COLORS[key],
    width: 1,
    dash: [1, 3],
  });
  return { draw };
}
