/** The comparison's data, table, bars and curves. Choosing a method in one picks it out in all. */

import { html } from "lit";
import { barsFigure } from "../../widgets/bars.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, fixed, whole } from "../../widgets/format.js";
import { horizontalLine } from "../../widgets/guides.js";
import { legend } from "../../widgets/legend.js";
import { curve } from "../../widgets/marks.js";
import { partition } from "../../widgets/partition.js";
import { plot } from "../../widgets/plot.js";
import { points } from "../../widgets/points.js";
import { metricOf } from "../kit/metrics.js";
import { select, selectIfAny } from "../kit/selectors.js";

/** @import { Row, View } from "#generated/labs/compare.js" */

/** @type {Record<string, string>} */
const COLORS = {
  baseline: "muted",
  linear: "train",
  tree: "train",
  bagging: "series-0",
  forest: "series-2",
  boosting: "test",
  fast: "series-3",
  slow: "series-4",
  stumps: "series-1",
  histogram: "series-5",
  yours: "accent",
};

/**
 * What each method is, in a line.
 * @type {Record<string, string>}
 */
const MEANINGS = {
  baseline: "the same guess for every row, whatever its predictors.",
  linear: "one straight-line effect for each predictor, added up.",
  tree: "one tree, cut back to the size that cross-validation picks.",
  bagging: "the average of many deep trees, each grown on its own resample.",
  forest: "bagging in which each split may choose among only m predictors.",
  boosting: "trees of depth 2, each adding a share λ of what is still missed.",
  fast: "boosting that adds each tree in full.",
  slow: "boosting in very small steps, which needs many trees.",
  stumps: "boosting with trees of one split. Their number is in brackets.",
  histogram: "boosting on binned predictors, as in XGBoost and LightGBM.",
  yours: "the model that you picked or tuned.",
};

/** @param {View} view */
const pickedRow = ({ result, settings }) => result.rows[selectIfAny(result.picked, settings) ?? -1];

/**
 * @param {View} view
 * @param {number | null} error
 */
const errorText = (view, error, digits = 3) => metricOf(view).text(error, digits);

/** @param {View} view */
function errorAxis(view) {
  const { axis, title } = metricOf(view);
  return { ...axis, title: `Test ${title[0].toLowerCase()}${title.slice(1)}` };
}

/**
 * @param {View} view
 * @param {Row} row
 */
const withSpread = (view, { error, spread }) =>
  `${errorText(view, error)}${spread === null ? "" : ` ±\u00a0${errorText(view, spread, 2)}`}`;

/** @param {View} view */
function starNote({ facts, settings }) {
  if (!facts.samples) return "First sample unfinished: no winner yet";
  const lowest = `★ Lowest error${facts.is_winner_clear ? "" : ", but perhaps by luck"}`;
  const meaning = facts.n_winners ? lowest : "Nothing beats the baseline";
  return settings.samples > 1 ? `${meaning} · ${count(facts.samples, "sample")}` : meaning;
}

/** @param {View} view */
export function dataPanel({ result: { scene }, facts }) {
  const isSlice = facts.n_predictors > 2;
  return {
    id: "data",
    title: isSlice ? `Two of ${whole(facts.n_predictors)} predictors` : "The training rows",
    tab: "Data",
    isTall: true,
    note: legend(scene.response),
    figure: partition(scene, {
      description: "Every method learns from these rows.",
      marks: [points({ scene })],
    }),
  };
}

/** The columns that a narrow panel leaves out. */
const DETAILS = ["Published", "Out of bag", "Fit, ms"];

/** @param {View} view */
export function tablePanel(view) {
  const { rows } = view.result;
  /** @type {Record<string, (row: Row) => string>} */
  const columns = {
    Trees: ({ leaves, trees }) =>
      leaves ? count(Math.round(leaves), "leaf") : trees ? whole(trees) : "",
    "Test error": (row) => withSpread(view, row),
    Published: ({ published }) => (published ? fixed(published, 2) : ""),
    Wins: ({ place, key, wins }) => (place && key !== "baseline" ? `${wins}` : ""),
    "Out of bag": ({ oobError }) => (oobError === null ? "" : errorText(view, oobError)),
    "Fit, ms": ({ seconds }) => (seconds === null ? "–" : whole(Math.ceil(1000 * seconds))),
  };
  if (!rows.some((row) => row.published)) delete columns.Published;
  if (metricOf(view).key !== "error") delete columns["Out of bag"];
  if (view.settings.samples === 1) delete columns.Wins;
  const classOf = (/** @type {string} */ name) => (DETAILS.includes(name) ? "detail" : "");
  const guess = view.dataset.isClasses ? ": commonest class" : ": mean";
  const line = (/** @type {Row} */ row) =>
    html`<tr class="${row === pickedRow(view) ? "chosen" : ""} ${row.isWinner ? "winner" : ""}">
      <th scope="row">${row.name.replace(" = ", "\u00a0=\u00a0")}${row === rows[0] ? guess : ""}${row.isWinner ? "\u00a0★" : ""}</th>
      ${Object.entries(columns).map(([name, cell]) => html`<td class=${classOf(name)}>${cell(row)}</td>`)}</tr>`;
  const heads = Object.keys(columns).map(
    (name) => html`<th scope="col" class=${classOf(name)}>${name}</th>`,
  );
  return {
    id: "table",
    title: "Methods",
    tab: "Table",
    isTall: true,
    note: `${starNote(view)} · Exact boosting has depth 2`,
    body: html`<table class="methods"><thead><tr><th scope="col">Method</th>${heads}</tr></thead>
      <tbody>${rows.map(line)}</tbody></table>`,
  };
}

/** @param {View} view */
export function barsPanel(view) {
  const { rows, nSamples, picked } = view.result;
  const selected = selectIfAny(picked, view.settings);
  const winners = rows.filter((row) => row.isWinner);
  const lowest = winners.map((row) => `${row.label}, with ${withSpread(view, row)}`).join("; ");
  const row = pickedRow(view);
  const meaning = row
    ? html`<strong>${row.name}</strong>: ${MEANINGS[row.key]}`
    : "Tap a bar to see what its method is.";
  return {
    id: "bars",
    title: "Test error",
    note: `Shorter is better · Whiskers: ${nSamples > 1 ? "± 1 standard deviation" : "95% interval"}`,
    body: view.showsEverything
      ? undefined
      : html`<p class="note meaning" aria-live="polite">${meaning}</p>`,
    tab: "Bars",
    isTall: true,
    figure: barsFigure({
      description: `Each method's test error. ${lowest ? `Lowest: ${lowest}` : starNote(view)}.`,
      ...errorAxis(view),
      bars: rows.map(({ label, error, spread, interval, key }) => ({
        name: label,
        value: error ?? 0,
        color: COLORS[key],
        text: errorText(view, error),
        ...(interval && interval.high > interval.low && { low: interval.low, high: interval.high }),
        ...(error === null || spread === null ? {} : { low: error - spread, high: error + spread }),
      })),
      selected,
      onSelect: (index) => view.set({ method: index === selected ? null : index }),
    }),
  };
}

/** @param {View} view */
export function curvesPanel(view) {
  const { rows, curves, floor, line } = view.result;
  const [stops, index] = [line.starts, select(line, view.settings)];
  const most = Math.max(...rows.map((row) => row.trees ?? 1));
  const tip = (/** @type {number} */ stop) => ({
    title: `With at most ${count(stops[stop], "tree")}`,
    lines: curves.map(
      ({ name, errors, at }) =>
        `${name}: ${errorText(view, errors[select(at, { trees: stops[stop] })])}`,
    ),
  });
  const picked = pickedRow(view)?.key;
  const ceiling = Math.min(ceilingOf(view), metricOf(view).isShare ? 1 : Infinity);
  const styleOf = (/** @type {string} */ key) => ({
    color: COLORS[key],
    alpha: picked && key !== picked ? 0.45 : 1,
  });
  const levels = rows.map(({ key, name, trees, error }) => {
    if (trees || error === null || error > ceiling) return false;
    return horizontalLine({
      y: error,
      label: name,
      ...styleOf(key),
      width: key === picked ? 3 : 1.5,
    });
  });
  const drawn = curves.flatMap(({ key, name, at: { starts: x }, errors: y }) => {
    // A dotted line leads from the end of a short curve to its name.
    const leader = { x: [x[x.length - 1], most], y: [y[y.length - 1], y[y.length - 1]] };
    return [
      { draw: curve({ ...leader, color: COLORS[key], width: 1, dash: [1, 3] }).draw },
      curve({ x, y, label: name, ...styleOf(key), width: key === picked ? 3.5 : 2 }),
    ];
  });
  const title = view.dataset.isClasses ? "Trees, or rounds of boosting" : "Trees";
  return {
    id: "curves",
    title: "Error against trees",
    note:
      floor === null
        ? "The noise floor of these data is unknown"
        : `Noise floor: the truth itself scores ${errorText(view, floor)}`,
    tab: "Curves",
    isTall: true,
    figure: plot({
      description: `Test error against the number of trees. ${tip(index).title}: ${tip(index).lines.join("; ")}.`,
      keys: CURSOR_KEYS,
      x: { title, domain: [1, most], log: true },
      y: { ...errorAxis(view), domain: [0, ceiling] },
      margins: { top: 26 },
      marks: [
        ...levels,
        floor !== null && horizontalLine({ y: floor, color: "truth", label: "Noise floor" }),
        ...drawn,
        cursor({
          stops,
          index,
          label: count(stops[index], "tree"),
          tip,
          onMove: (i, isFinal) => view.set({ trees: stops[i] }, isFinal),
        }),
      ],
    }),
  };
}

/**
 * The first few trees may run off the top, or the finished methods could not be told apart. So may
 * the baseline, unless it is picked out or there is no other row yet.
 * @param {View} view
 */
function ceilingOf(view) {
  const { rows, curves, floor } = view.result;
  const kept = pickedRow(view) === rows[0] || rows[1].error === null ? rows : rows.slice(1);
  const ends = [...kept.map((row) => row.error), ...curves.map((each) => each.errors.at(-1))];
  return 1.3 * Math.max(floor ?? 0, ...ends.map((error) => error ?? 0));
}
