/** σ² and ρ as measured over fresh data sets, and the measured variance laid on their curve. */

import { html } from "lit";
import { extent } from "../../widgets/axes.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, number } from "../../widgets/format.js";
import { level } from "../../widgets/guides.js";
import { band, curve, dots, pairs } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { entry, readMeasured, withError, written } from "./reading.js";

/**
 * @import { View } from "../variance.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { Mark } from "../../widgets/plot.js"
 * @import { Interval, Measured, Series } from "./reading.js"
 */

/** @param {View} view @returns {Panel[]} */
export const measuredPanels = (view) => [curvePanel(view), pairsPanel(view), choicesPanel(view)];

/** @param {Int32Array} sizes @param {Series} series @returns {Mark} */
function whiskers(sizes, { low, high }) {
  return {
    draw({ pen, x, y }) {
      sizes.forEach((size, i) => {
        pen.line(x(size), y(low[i]), x(size), y(high[i]), { stroke: "ink", width: 1.5 });
      });
    },
  };
}

/** @param {View} view @returns {Panel} */
function curvePanel(view) {
  const { chosen, place, size } = readMeasured(view);
  const { sizes, variance, expected, bias2, floor, curve: line } = chosen;
  const said = (/** @type {number} */ i) => [
    `measured ${withError(entry(variance, i))}`,
    `formula ${withError(entry(expected, i))}`,
    `bias² ${withError(entry(bias2, i))}`,
  ];
  return {
    id: "curve",
    title: `Variance over ${chosen.sets} fresh data sets`,
    note: "Dots: measured · Band and whiskers: ± 2 standard errors",
    body: html`<p class="note">All at the same ${chosen.points} test points. The curve is ρσ² + (1 − ρ)σ²/B, with σ²
      and ρ from ${chosen.spare} spare trees on each data set. The dots average other trees, so nothing forces them onto it.</p>`,
    figure: plot({
      description: `Variance against the number of trees, with a floor of ${withError(floor)}. At ${count(size, "tree")}: ${said(place).join(", ")}.`,
      keys: CURSOR_KEYS,
      x: { title: "Trees averaged, B", domain: [1, line.trees.at(-1) ?? 2], log: true },
      y: {
        title: "Variance, or bias²",
        domain: extent([line.high, variance.high, bias2.high, bias2.value], { fromZero: true }),
      },
      margins: { top: 26, right: 84 },
      table: () => ({
        head: ["Trees", "Measured", "Standard error", "Formula", "Bias²"],
        rows: Array.from(sizes, (n, i) => [
          n,
          variance.value[i],
          variance.se[i],
          expected.value[i],
          bias2.value[i],
        ]),
      }),
      marks: [
        band({ x: sizes, ...bias2, color: "series-3" }),
        band({ x: line.trees, ...line, color: "series-0" }),
        level({ y: floor.value, color: "muted", label: "Floor ρσ²" }),
        curve({ x: sizes, y: bias2.value, color: "series-3", label: "Bias²" }),
        curve({ x: line.trees, y: line.value, color: "series-0", label: "Formula" }),
        whiskers(sizes, variance),
        dots({ x: sizes, y: variance.value, fill: "ink", radius: 3.5 }),
        cursor({
          stops: sizes,
          index: place,
          y: variance.value[place],
          label: `${count(size, "tree")} · ${said(place)[0]}`,
          tip: (i) => ({ title: count(sizes[i], "tree"), lines: said(i) }),
          onMove: (i, isFinal) => view.set({ trees: sizes[i] }, isFinal),
        }),
      ],
    }),
  };
}

/** @param {View} view @returns {Panel} */
function pairsPanel(view) {
  const { first, second } = view.result.pairs;
  const { rho } = readMeasured(view).chosen;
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
    note: "Each less the mean over data sets",
    height: 16,
    figure: plot({
      description: `Two trees from one data set, each less the mean prediction over all data sets. Their correlation is ${withError(rho)}.`,
      x: { title: "One tree", domain },
      y: { title: "Another, same data", domain },
      margins: { right: 84 },
      marks: [
        cloud,
        curve({ x: domain, y: domain, color: "muted", width: 1, dash: [4, 4], label: "ρ = 1" }),
        curve({
          x: domain,
          y: domain.map((end) => rho.value * end),
          color: "series-0",
          label: `ρ = ${number(rho.value, 2)}`,
        }),
      ],
    }),
  };
}

/** @param {View} view @returns {Panel} */
function choicesPanel(view) {
  const { byM } = view.result;
  const { chosen, place, size } = readMeasured(view);
  /** @type {[string, (measured: Measured) => Interval<number>][]} */
  const rows = [
    ["σ², one tree", ({ sigma2 }) => sigma2],
    ["ρ", ({ rho }) => rho],
    ["Floor ρσ²", ({ floor }) => floor],
    [`Variance, B = ${size}`, ({ variance }) => entry(variance, place)],
    ["Bias²", ({ bias2 }) => entry(bias2, place)],
    ["Variance + bias²", ({ error }) => entry(error, place)],
  ];
  const head = (/** @type {Measured} */ { m }) =>
    html`<th scope="col"><button aria-pressed=${m === chosen.m} @click=${() => view.set({ m })}>m = ${m}</button></th>`;
  const cell = (/** @type {Interval<number>} */ estimate, /** @type {boolean} */ isChosen) =>
    html`<td class=${isChosen ? "chosen" : ""}>${written(estimate)[0]} <small>± ${written(estimate)[1]}</small></td>`;
  const row = (/** @type {typeof rows[0]} */ [name, pick]) =>
    html`<tr><th scope="row">${name}</th>${byM.map((each) => cell(pick(each), each === chosen))}</tr>`;
  return {
    id: "choices",
    title: "By predictors tried at each split",
    note: `${chosen.sets} data sets · ± 1 standard error`,
    body: html`<table class="choices"><thead><tr><th scope="col">Measure</th>${byM.map(head)}</tr></thead>
      <tbody>${rows.map(row)}</tbody></table>`,
  };
}
