/** When does a straight line beat a tree? */

import { html } from "lit";
import { spec } from "#generated/labs/shapes.js";
import { dataControls, datasetOf } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { fitsPanel } from "./fits.js";
import { errorsPanel, queryPanel, rowsPanel } from "./panels.js";
import { slantPanel } from "./slant.js";

/**
 * Dose and age have no common unit to turn in.
 * @param {import("#generated/labs/shapes.js").Settings} now
 */
const canTurn = (now) => datasetOf(now).predictors === 2 && now.data !== "dose";
const degrees = (/** @type {number} */ n) => `${n}°`;

export const lab = defineLab(spec, {
  controls: {
    data: dataControls.data,
    angle: { place: "bar", format: degrees, when: canTurn },
    tilt: { place: "bar", format: degrees, when: (now) => now.slanted && canTurn(now) },
    slanted: { when: canTurn },
    rows: { ...dataControls.rows, place: "bar" },
    noise: dataControls.noise,
    seed: dataControls.seed,
    sets: { stops: [5, 10, 20, 50, 100, 200] },
    trees: { stops: [1, 5, 10, 25, 50, 100] },
  },
  actions: (view) =>
    html`<button class="primary" @click=${() => view.set((now) => ({ shown: (now.shown % now.sets) + 1 }))}>
      Next training set</button>`,
  layout({ result: { hasUnits, slanted } }) {
    const below = [...(hasUnits ? ["rows"] : slanted ? ["slant"] : []), "race", "query"];
    const across = (/** @type {string} */ word) => below.map(() => word).join(" ");
    return { areas: [across("fits"), below.join(" ")], columns: across("1fr"), rows: "4fr 3fr" };
  },
  panels: (view) => [
    fitsPanel(view),
    ...(view.result.hasUnits ? [rowsPanel(view)] : []),
    ...(view.result.slanted ? [slantPanel(view, view.result.slanted)] : []),
    errorsPanel(view),
    queryPanel(view),
  ],
});
