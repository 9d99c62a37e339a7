/** Each row's own dependence curve, with their average and the case's. */

import { html } from "lit";
import { cellOf, extent } from "../../widgets/axes.js";
import { percent } from "../../widgets/format.js";
import { curve, dots } from "../../widgets/marks.js";
import { paletteOf } from "../../widgets/palette.js";
import { plot } from "../../widgets/plot.js";
import { predictorPicker } from "../kit/predictor-picker.js";

/** @param {import("#generated/labs/explain.js").View} view */
export function curvesPanel({ result: { curves, predictor, scene }, set }) {
  const panel = {
    id: "curves",
    title: "Each row's curve",
    tab: "Curves",
    isTall: true,
    note: predictorPicker("predictor", "Move", scene.columns, predictor, (name) =>
      set({ predictor: name }),
    ),
  };
  if (!curves)
    return { ...panel, body: html`<p class="note">${predictor} is blank in the rows used.</p>` };
  const { axis, title, isProbability, x, rows, average, truth, caseX, caseY, own } = curves;
  const write = isProbability
    ? (/** @type {number} */ share) => percent(share)
    : paletteOf(scene.response).text;
  const ends = (/** @type {Float64Array} */ y) =>
    `from ${write(y[0])} to ${write(y[y.length - 1])}`;
  const domain = extent([...rows, caseY, truth, curves.span]);
  /** @type {import("../../widgets/axes.js").Axis} */
  const up = isProbability
    ? { title, domain: [0, Math.min(domain[1], 1)], format: percent }
    : { title, domain, isDate: scene.response.isDate };
  const named = {
    Average: [x, average],
    "This case": [caseX, caseY],
    ...(truth && { Truth: [x, truth] }),
  };
  return {
    ...panel,
    figure: plot({
      description: `${title} against ${predictor}, for ${rows.length} rows. Their average goes ${ends(average)}, and this case ${ends(caseY)}.`,
      x: axis,
      y: up,
      table: () => ({
        head: ["Curve", predictor, title],
        rows: [
          ...Object.entries(named),
          ...rows.map((y, i) => /** @type {const} */ ([`Curve ${i + 1}`, [x, y]])),
        ].flatMap(([name, [across, y]]) =>
          Array.from(y, (value, i) => [name, cellOf(axis, across[i]), cellOf(up, value)]),
        ),
      }),
      marks: [
        ...rows.map((y) => curve({ x, y, color: "train", width: 1, alpha: 0.3 })),
        truth && curve({ x, y: truth, color: "truth", label: "Truth", width: 2.5, dash: [5, 4] }),
        curve({ x, y: average, color: "series-0", label: "Average", width: 3 }),
        curve({ x: caseX, y: caseY, color: "accent", label: "This case", width: 2.5 }),
        own !== null && dots({ x: [caseX[own]], y: [caseY[own]], radius: 5.5, fill: "accent" }),
      ],
    }),
  };
}
