/** More trees, or different trees? */

import { spec } from "#generated/labs/variance.js";
import { dataControls, datasetOf, isSimulated } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { curvePanel, lawPanel, leversPanel } from "./formula.js";
import { choicesPanel, dotsPanel, pairsPanel } from "./measured.js";
import { SIZES } from "./shown.js";
import { spreadPanels } from "./spread.js";
import styles from "./styles.css";

/** @param {import("#generated/labs/variance.js").Settings} values */
const isMeasured = ({ show }) => show !== "formula";

const LAYOUTS = {
  formula: { areas: ["curve law", "curve levers"], columns: "3fr 2fr", rows: "1fr 1fr" },
  measure: { areas: ["curve pairs", "curve choices"], columns: "8fr 7fr", rows: "1fr auto" },
  spread: { areas: ["single average", "ratio ratio"], columns: "1fr 1fr", rows: "5fr 4fr" },
};

export const lab = defineLab(spec, {
  controls: {
    show: { place: "bar" },
    data: { place: "bar", when: isMeasured },
    trees: { place: "bar", stops: SIZES, limit: (now) => (isMeasured(now) ? now.grown : Infinity) },
    rho: { place: "bar", format: (value) => value.toFixed(2), when: (now) => !isMeasured(now) },
    m: {
      place: "bar",
      stops: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 30, 100, 333, 1000],
      limit: (now) => datasetOf(now).predictors,
      when: (now) => isMeasured(now) && datasetOf(now).predictors > 1,
    },
    depth: { place: "bar", when: isMeasured },
    sets: { stops: [3, 5, 10, 20, 40, 100, 200, 300, 500], when: isMeasured },
    grown: { stops: SIZES.filter((size) => size <= 200), when: isMeasured },
    rows: { ...dataControls.rows, when: (now) => isMeasured(now) && isSimulated(now) },
    noise: { ...dataControls.noise, when: isMeasured },
    seed: { ...dataControls.seed, when: isMeasured },
  },
  styles,
  layout: (view) => LAYOUTS[view.settings.show],
  panels(view) {
    const { formula, measurement, spread } = view.result;
    if (formula) return [curvePanel, lawPanel, leversPanel].map((panel) => panel(view, formula));
    if (!measurement) return spread ? spreadPanels(view, spread) : [];
    return [dotsPanel(view, measurement), pairsPanel(measurement), choicesPanel(view, measurement)];
  },
});
