/** More trees, or different trees? */

import { dataSettings, datasetOf } from "./kit/data.js";
import { choice, number, optionalNumber } from "./kit/settings.js";
import { formulaPanels } from "./variance/formula.js";
import { measuredPanels } from "./variance/measured.js";
import { SIZES } from "./variance/reading.js";
import { spreadPanels } from "./variance/spread.js";
import { steps } from "./variance/steps.js";
import styles from "./variance/styles.css";

/** @param {Record<string, any>} values */
const isFormula = ({ show }) => show === "formula";
/** @param {Record<string, any>} values */
const isMeasured = (values) => !isFormula(values);

// Fresh data sets need a recipe. The lab has one of its own for the ten points.
const { data, seed, rows, noise } = dataSettings({
  initial: "friedman",
  accepts: ({ id, isClasses, isSimulated }) => !isClasses && (isSimulated || id === "ten-points"),
});

const settings = {
  show: choice({
    label: "Show",
    options: { formula: "The formula", measure: "σ² and ρ, measured", spread: "Point by point" },
    initial: "formula",
    place: "bar",
  }),
  data: { ...data, when: isMeasured },
  trees: number({
    label: "Trees B",
    about: "How many trees are averaged",
    initial: 100,
    min: 1,
    max: 1000,
    stops: SIZES,
    limit: (values) => (isFormula(values) ? Infinity : values.grown),
    place: "bar",
    viewOnly: true,
  }),
  rho: number({
    label: "Correlation ρ",
    initial: 0.2,
    min: 0,
    max: 1,
    step: 0.01,
    format: (value) => value.toFixed(2),
    place: "bar",
    when: isFormula,
  }),
  m: optionalNumber({
    label: "m",
    about: "How many random predictors each split may choose from; all of them is bagging",
    min: 1,
    max: 1000,
    stops: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 30, 100, 333, 1000],
    limit: (values) => datasetOf(values).predictors,
    blank: "all",
    place: "bar",
    when: (values) => isMeasured(values) && datasetOf(values).predictors > 1,
  }),
  depth: optionalNumber({
    label: "Depth",
    min: 1,
    max: 10,
    blank: "full",
    place: "bar",
    when: isMeasured,
  }),
  sets: number({
    label: "Fresh data sets",
    initial: 40,
    min: 3,
    max: 500,
    stops: [3, 5, 10, 20, 40, 100, 200, 300, 500],
    when: isMeasured,
  }),
  grown: number({
    label: "Most trees to average",
    initial: 50,
    min: 1,
    max: 200,
    stops: SIZES.filter((size) => size <= 200),
    when: isMeasured,
  }),
  rows: {
    ...rows,
    when: (/** @type {Record<string, any>} */ values) =>
      isMeasured(values) && datasetOf(values).isSimulated,
  },
  noise: { ...noise, when: isMeasured },
  seed: { ...seed, when: isMeasured },
};

/**
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./variance/reading.js").Result} Result
 * @typedef {import("./kit/lab.js").View<Settings, Result>} View
 */

const LAYOUTS = {
  formula: { areas: ["curve law", "curve levers"], columns: "3fr 2fr", rows: "1fr 1fr" },
  measure: { areas: ["curve pairs", "curve choices"], columns: "8fr 7fr", rows: "1fr auto" },
  spread: { areas: ["single average", "ratio ratio"], columns: "1fr 1fr", rows: "5fr 4fr" },
};
const PANELS = { formula: formulaPanels, measure: measuredPanels, spread: spreadPanels };

/** @type {import("./kit/lab.js").Lab<Settings, Result>} */
export const lab = {
  question: "More trees, or different trees?",
  styles,
  settings,
  steps,
  layout: (view) => LAYOUTS[view.settings.show],
  panels: (view) => PANELS[view.settings.show](view),
};
