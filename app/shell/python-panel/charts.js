/** What `plot` makes in a student's code, as a figure. */

import { html, nothing, svg } from "lit";
import { cellOf, extent } from "../../widgets/axes.js";
import { barsFigure } from "../../widgets/bars.js";
import { count, number } from "../../widgets/format.js";
import { histogram } from "../../widgets/histogram.js";
import { markerPath } from "../../widgets/legend.js";
import { curve, dots } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";

/**
 * @import { Chart, Series } from "#generated/kit.js"
 * @import { Mark } from "../../widgets/plot.js"
 */

const N_COLORS = 6;
const MANY_POINTS = 1000;
const NOUNS = { line: "Lines", points: "Points", bars: "Bars", histogram: "A histogram" };

const colorOf = (/** @type {number} */ series) => `series-${series % N_COLORS}`;

/** @param {Chart} chart */
export function chartFigure(chart) {
  const { style, title, x, y, series } = chart;
  const nValues = series.reduce((sum, each) => sum + each.y.length, 0);
  const size = count(nValues, style === "histogram" ? "bin" : "value");
  const description = `${title ? `${title}. ` : ""}${NOUNS[style]} of ${y.title} against ${x.title}: ${size}.`;
  if (style === "bars") return barsFigure({ description, title: y.title, bars: barsOf(chart) });
  const [xs, ys] = [series.map((each) => each.x), series.map((each) => each.y)];
  const isCounts = style === "histogram";
  return plot({
    description,
    x: { ...x, domain: x.levels.length ? [-0.5, x.levels.length - 0.5] : extent(xs) },
    y: { ...y, domain: extent(ys, { fromZero: isCounts }), whole: isCounts },
    marks: series.map((each, i) => markOf(chart, each, i)),
  });
}

/** @param {Chart} chart */
const barsOf = ({ x: { levels }, series }) =>
  series
    .flatMap(({ x, y }, i) =>
      Array.from(y, (value, j) => ({ place: x[j], name: levels[x[j]], value, color: colorOf(i) })),
    )
    .sort((a, b) => a.place - b.place);

/**
 * @param {Chart} chart
 * @param {Series} series
 * @param {number} i its place among them
 * @returns {Mark}
 */
function markOf(chart, { name, x, y }, i) {
  const color = colorOf(i);
  if (chart.style === "line")
    return curve({ x, y, color, label: name, dash: i < N_COLORS ? undefined : [6, 4] });
  if (chart.style === "points")
    return dots({
      x,
      y,
      kind: i,
      fill: color,
      alpha: 0.8,
      radius: y.length > MANY_POINTS ? 1.5 : 3,
    });
  // Several series share each bin, side by side.
  const at = (/** @type {number} */ share) =>
    y.map((_, bin) => x[bin] + ((x[bin + 1] - x[bin]) * share) / chart.series.length);
  const edge = (/** @type {number} */ value) =>
    chart.x.isDate ? cellOf(chart.x, value) : number(value);
  const tip = (/** @type {number} */ bin) => ({
    title: `${edge(x[bin])} to ${edge(x[bin + 1])}`,
    lines: chart.series.map((each) => `${each.name || "Count"}: ${each.y[bin]}`),
  });
  return histogram({ bins: { from: at(i), to: at(i + 1), count: y }, color, tip });
}

/** Return the key to the series. Lines are named at their ends instead. @param {Chart} chart */
export function chartLegend({ style, series }) {
  if (style === "line" || !series[0].name) return nothing;
  const key = (/** @type {Series} */ { name }, /** @type {number} */ i) => {
    const marker = svg`<path d=${markerPath(6, 6, 4.2, style === "points" ? i : 0)} fill="var(--${colorOf(i)})" />`;
    return html`<span class="key"><svg viewBox="0 0 12 12" aria-hidden="true">${marker}</svg>${name}</span>`;
  };
  return html`<span class="legend">${series.map(key)}</span>`;
}
