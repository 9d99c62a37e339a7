/** When does a straight line beat a tree? */

import { html } from "lit";
import { spec } from "#generated/labs/shapes.js";
import { dataControls, datasetOf } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { fitsPanel } from "./fits.js";
import { errorsPanel, queryPanel } from "./panels.js";

export const lab = defineLab(spec, {
  controls: {
    data: dataControls.data,
    angle: { place: "bar", format: (n) => `${n}°`, when: (now) => datasetOf(now).predictors === 2 },
    rows: { ...dataControls.rows, place: "bar" },
    noise: dataControls.noise,
    seed: dataControls.seed,
    sets: { stops: [5, 10, 20, 50, 100, 200] },
    trees: { stops: [1, 5, 10, 25, 50, 100] },
  },
  actions: (view) =>
    html`<button class="primary" @click=${() => view.set((now) => ({ shown: (now.shown % now.sets) + 1 }))}>
      Next training set</button>`,
  layout: { areas: ["fits fits", "race query"], columns: "1fr 1fr", rows: "4fr 3fr" },
  panels: (view) => [fitsPanel(view), errorsPanel(view), queryPanel(view)],
});
