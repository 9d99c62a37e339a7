/** σ² and ρ as measured over fresh data sets, and the measured variance laid on their curve. */

import { html } from "lit";
import { extent } from "../../widgets/axes.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, number } from "../../widgets/format.js";
import { horizontalLine } from "../../widgets/guides.js";
import { band, curve, dots, pairs } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { tableOf } from "../kit/error-panel.js";
import { averageShown, withError, written } from "./shown.js";

/**
 * @import { Measured, Measurement, View } from "#generated/labs/variance.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { Mark } from "../../widgets/plot.js"
 */

/**
 * @param {View} view
 * @param {Measurement} measurement
 * @returns {Panel}
 */
export function dotsPanel(view, { byM, chosen, curveTrees, nPoints, nSpare }) {
  const { sizes, sets } = view.result;
  const { place, size } = averageShown(view);
  const { variance, expected, bias2, floor, curve: line } = byM[chosen];
  const whiskers = Array.from(sizes, (n, i) =>
    curve({ x: [n, n], y: [variance.low[i], variance.high[i]], color: "ink", width: 1.5 }),
  );
  const linesAt = (/** @type {number} */ i) => [
    `measured ${withError(variance, i)}`,
    `formula ${withError(expected, i)}`,
    `bias² ${withError(bias2, i)}`,
  ];
  return {
    id: "curve",
    title: `Variance over ${sets} fresh data sets`,
    tab: "Variance",
    note: "Dots: measured · Band and whiskers: ± 2 standard errors",
    body:
      view.size === "phone"
        ? undefined
        : html`<p class="note">All at the same ${nPoints} test points. The curve is ρσ² + (1 − ρ)σ²/B, with σ²
      and ρ from ${nSpare} spare trees on each data set. The dots average other trees, so nothing forces them onto it.</p>`,
    figure: plot({
      description: `Variance against the number of trees, with a floor of ${withError(floor)}. At ${count(size, "tree")}: ${linesAt(place).join(", ")}.`,
      keys: CURSOR_KEYS,
      x: { title: "Trees averaged, B", domain: [1, curveTrees.at(-1) ?? 2], log: true },
      y: {
        title: "Variance, or bias²",
        domain: extent([line.high, variance.high, bias2.high], { fromZero: true }),
      },
      margins: { top: 26, right: 84 },
      table: () =>
        tableOf({
          Trees: sizes,
          Measured: variance.value,
          "Standard error": variance.se,
          Formula: expected.value,
          "Bias²": bias2.value,
        }),
      marks: [
        band({ x: sizes, ...bias2, color: "series-3" }),
        band({ x: curveTrees, ...line, color: "series-0" }),
        horizontalLine({ y: floor.value[0], color: "muted", label: "Floor ρσ²" }),
        curve({ x: sizes, y: bias2.value, color: "series-3", label: "Bias²" }),
        curve({ x: curveTrees, y: line.value, color: "series-0", label: "Formula" }),
        ...whiskers,
        dots({ x: sizes, y: variance.value, fill: "ink", radius: 3.5 }),
        cursor({
          stops: sizes,
          index: place,
          y: variance.value[place],
          label: `${count(size, "tree")} · ${linesAt(place)[0]}`,
          tip: (i) => ({ title: count(sizes[i], "tree"), lines: linesAt(i) }),
          onMove: (i, isFinal) => view.set({ trees: sizes[i] }, isFinal),
        }),
      ],
    }),
  };
}

/**
 * @param {Measurement} measurement
 * @returns {Panel}
 */
export function pairsPanel({ byM, chosen, pairs: [first, second] }) {
  const { rho } = byM[chosen];
  const [low, high] = extent([first, second]);
  const reach = Math.max(-low, high);
  /** @type {[number, number]} */
  const domain = [-reach, reach];
  /** @type {Mark} */
  const cloud = {
    draw({ pen, x, y }) {
      first.forEach((value, i) => {
        const [left, top] = [x(value) - 1.25, y(second[i]) - 1.25];
        pen.rect(
          { left, top, right: left + 2.5, bottom: top + 2.5 },
          { fill: "train", alpha: 0.45 },
        );
      });
    },
    table: pairs(first, second),
  };
  return {
    id: "pairs",
    title: "Do two trees err together?",
    note: "A dot is one test point, in one data set",
    tab: "Two trees",
    figure: plot({
      description: `Two trees from one data set, each less the mean prediction over all data sets. Their correlation is ${withError(rho)}.`,
      x: { title: "How far one tree strays from the mean", domain },
      y: { title: "How far another strays", domain },
      margins: { right: 84 },
      marks: [
        cloud,
        curve({ x: domain, y: domain, color: "muted", width: 1, dash: [4, 4], label: "ρ = 1" }),
        curve({
          x: domain,
          y: domain.map((end) => rho.value[0] * end),
          color: "series-0",
          label: `ρ = ${number(rho.value[0], 2)}`,
        }),
      ],
    }),
  };
}

/**
 * @param {View} view
 * @param {Measurement} measurement
 * @returns {Panel}
 */
export function choicesPanel(view, { byM, chosen }) {
  const { place, size } = averageShown(view);
  /** @type {[string, Exclude<keyof Measured, "m">, number][]} */
  const rows = [
    ["σ², one tree", "sigma2", 0],
    ["ρ", "rho", 0],
    ["Floor ρσ²", "floor", 0],
    [`Variance, B = ${size}`, "variance", place],
    ["Bias²", "bias2", place],
    ["Variance + bias²", "error", place],
  ];
  const head = (/** @type {Measured} */ { m }) =>
    html`<th scope="col"><button aria-pressed=${m === byM[chosen].m} @click=${() => view.set({ m })}>m = ${m}</button></th>`;
  const cell = (/** @type {string[]} */ [value, se], /** @type {number} */ column) =>
    html`<td class=${column === chosen ? "chosen" : ""}>${value} <small>± ${se}</small></td>`;
  const row = (/** @type {typeof rows[0]} */ [name, key, at]) =>
    html`<tr><th scope="row">${name}</th>${byM.map((each) => written(each[key], at)).map(cell)}</tr>`;
  return {
    id: "choices",
    title: "By predictors tried at each split",
    tab: "By m",
    note: `${view.result.sets} data sets · ± 1 standard error`,
    body: html`<table class="by-m"><thead><tr><th scope="col">Measure</th>${byM.map(head)}</tr></thead>
      <tbody>${rows.map(row)}</tbody></table>`,
  };
}
