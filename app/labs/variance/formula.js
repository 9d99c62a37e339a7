/** The formula ρσ² + (1 − ρ)σ²/B, with a lever for B and one for ρ. */

import { html } from "lit";
import { barsFigure } from "../../widgets/bars.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, fixed, number } from "../../widgets/format.js";
import { clamp, distance } from "../../widgets/geometry.js";
import { horizontalLine } from "../../widgets/guides.js";
import { curve } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { SIZES } from "./shown.js";

/**
 * @import { Formula, View } from "#generated/labs/variance.js"
 * @import { Panel } from "../kit/lab.js"
 */

/**
 * The handle by which the floor is dragged.
 * @param {View} view
 * @returns {import("../../widgets/plot.js").Mark}
 */
function floorHandle({ settings: { rho }, set }) {
  const tidy = (/** @type {number} */ value) => Math.round(100 * clamp(value, 0, 1)) / 100;
  return {
    overflows: true,
    draw({ pen, area, y }) {
      const grip = { x: area.left + 22, y: y(rho) };
      pen.marker(grip, 7, { fill: "card", stroke: "accent", width: 2 }, 3);
      const isNear = (/** @type {typeof grip} */ at, reach = 12) => distance(at, grip) < reach;
      return {
        cursor: (at) => (isNear(at) ? "ns-resize" : null),
        grab: (at, isTouch) =>
          isNear(at, isTouch ? 26 : 12)
            ? (to, isFinal) => set({ rho: tidy(y.invert(to.y)) }, isFinal)
            : null,
        key(key, isShifted) {
          const step = { ArrowUp: 0.01, ArrowDown: -0.01 }[key];
          if (step) set((now) => ({ rho: tidy(now.rho + step * (isShifted ? 10 : 1)) }));
          return Boolean(step);
        },
      };
    },
  };
}

/**
 * @param {View} view
 * @param {Formula} formula
 * @returns {Panel}
 */
export function curvePanel(view, { variance, lower, lowerRho }) {
  const x = view.result.sizes;
  const { trees, rho, quarter, all } = view.settings;
  const stops = [...new Set([...SIZES, trees])].sort((a, b) => a - b);
  const label = `${count(trees, "tree")} · variance ${number(variance[trees - 1])}`;
  return {
    id: "curve",
    title: "Variance of the average",
    tab: "Variance",
    note: "Drag the line for B, and the diamond for ρ",
    figure: plot({
      description: `Variance against the number of trees, falling to a floor of ${fixed(rho, 3)}. Chosen: ${label}.`,
      keys: `${CURSOR_KEYS} Up and down arrows change ρ.`,
      x: { title: "Trees averaged, B", domain: [1, x.length], log: true },
      y: { title: "Variance (one tree has 1)", domain: [0, 1] },
      margins: { top: 26, right: 84 },
      table: () => ({
        head: ["Trees", `ρ = ${rho}`, `ρ = ${lowerRho}`],
        rows: stops.map((size) => [size, variance[size - 1], lower[size - 1]]),
      }),
      marks: [
        horizontalLine({ y: rho, color: "accent", label: "Floor" }),
        (quarter || all) &&
          curve({ x, y: lower, color: "series-4", width: 1.5, label: `ρ = ${lowerRho}` }),
        curve({ x, y: variance, color: "ink", width: 2.5, label: `ρ = ${rho}` }),
        cursor({
          stops,
          index: stops.indexOf(trees),
          y: variance[trees - 1],
          label,
          onMove: (i, isFinal) => view.set({ trees: stops[i] }, isFinal),
        }),
        floorHandle(view),
      ],
    }),
  };
}

/**
 * @param {View} view
 * @param {Formula} formula
 * @returns {Panel}
 */
export function lawPanel({ settings: { rho, trees } }, formula) {
  return {
    id: "law",
    title: "The formula",
    tab: "Formula",
    body: html`<div class="law">
      <math display="block"><mtext>variance</mtext><mo>=</mo><mi>ρ</mi><msup><mi>σ</mi><mn>2</mn></msup><mo>+</mo>
        <mfrac><mrow><mo stretchy="false">(</mo><mn>1</mn><mo>−</mo><mi>ρ</mi><mo stretchy="false">)</mo>
          <msup><mi>σ</mi><mn>2</mn></msup></mrow><mi>B</mi></mfrac></math>
      <math display="block"><mn>${number(formula.variance[trees - 1])}</mn><mo>=</mo><mn>${fixed(rho, 3)}</mn>
        <mo>+</mo><mn>${number(formula.variance[trees - 1] - rho)}</mn></math>
      <p><strong>σ²</strong> is the variance of one tree: how much its prediction at a point changes from
        one training set to the next.</p>
      <p><strong>ρ</strong> is the correlation of two trees grown from the same training set: the share of
        that variance that they have in common.</p>
      <p>More trees shrink only the second term. The first is the <strong>floor</strong>.</p></div>`,
  };
}

/**
 * @param {View} view
 * @param {Formula} formula
 * @returns {Panel}
 */
export function leversPanel({ settings: { rho, trees } }, { variance, lower, lowerRho }) {
  const [byTrees, byRho] = [rho, lower[trees - 1]].map((after) => variance[trees - 1] - after);
  return {
    id: "levers",
    title: `What each lever buys, from ${count(trees, "tree")}`,
    tab: "Levers",
    height: 14,
    figure: barsFigure({
      description: `Endless trees remove ${number(byTrees)} of variance; a quarter of the correlation removes ${number(byRho)}.`,
      title: "Variance removed",
      bars: [
        { name: "Endless trees", value: byTrees, color: "ink" },
        { name: `ρ cut to ${lowerRho}`, value: byRho, color: "series-4" },
      ],
    }),
  };
}
