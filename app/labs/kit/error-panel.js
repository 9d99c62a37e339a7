/** The panel that draws errors against a model's size, with the line that chooses one size. */

import { extent } from "../../widgets/axes.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { curve, dots } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";

/**
 * @import { Axis } from "../../widgets/axes.js"
 * @import { Cursor } from "../../widgets/cursor.js"
 * @import { Plot } from "../../widgets/plot.js"
 * @import { Panel } from "./lab.js"
 * @typedef {ArrayLike<number> | null | undefined} Series left out if there is none
 * @typedef {{ y: Series, label: string, color: string, width?: number, hasDots?: boolean }} Curve
 *
 * @typedef {object} ErrorChart
 * @property {string} description
 * @property {Axis & { values: ArrayLike<number> }} x
 * @property {Omit<Axis, "domain"> & { domain?: Axis["domain"] }} y by default from 0 past every curve
 * @property {Curve[]} curves drawn in order
 * @property {Plot["marks"]} [under] further marks, beneath the curves
 * @property {Plot["marks"]} [over] and above them
 * @property {Omit<Cursor, "stops">} line which stops at each value of x
 * @property {Record<string, Series>} [columns] of its table of numbers
 * @property {Plot["table"]} [table] in place of those
 */

/**
 * @param {Omit<Panel, "figure"> & ErrorChart} options
 * @returns {Panel}
 */
export function errorPanel({
  description,
  x,
  y,
  curves,
  under,
  over,
  line,
  columns = {},
  table,
  ...panel
}) {
  const series = curves.map((each) => each.y);
  const drawn = curves.flatMap(({ y, hasDots, ...style }) =>
    y
      ? [
          curve({ x: x.values, y, ...style }),
          hasDots && dots({ x: x.values, y, fill: style.color, radius: 2.4 }),
        ]
      : [],
  );
  return {
    ...panel,
    figure: plot({
      description,
      keys: CURSOR_KEYS,
      x,
      y: { ...y, domain: y.domain ?? extent(series, { fromZero: true }) },
      margins: { top: 26 },
      table: table ?? (() => tableOf(columns)),
      marks: [...(under ?? []), ...drawn, ...(over ?? []), cursor({ stops: x.values, ...line })],
    }),
  };
}

/**
 * Return some series side by side, as a figure's table.
 * @param {Record<string, Series>} columns
 */
export function tableOf(columns) {
  const present = Object.entries(columns).flatMap(([name, values]) =>
    values ? [{ name, values }] : [],
  );
  return {
    head: present.map(({ name }) => name),
    rows: Array.from(present[0].values, (_, i) => present.map(({ values }) => values[i])),
  };
}
