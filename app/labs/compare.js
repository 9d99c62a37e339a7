/** Which method wins? */

import { html } from "lit";
import { count, whole } from "../widgets/format.js";
import styles from "./compare/compare.css";
import { panels } from "./compare/panels.js";
import { steps } from "./compare/steps.js";
import { dataSettings } from "./kit/data.js";
import { number, optionalNumber } from "./kit/settings.js";

const settings = {
  ...dataSettings({ initial: "friedman", holdout: 25 }),
  samples: number({
    label: "Samples",
    about: "Fresh simulated data sets, or different splits of a fixed one",
    initial: 1,
    min: 1,
    max: 20,
    stops: [1, 2, 3, 5, 10, 20],
    place: "bar",
  }),
  effort: number({
    label: "Trees",
    about: "A share of each ensemble's usual number of trees; fewer are quicker",
    initial: 100,
    min: 1,
    max: 100,
    stops: [5, 10, 20, 50, 100],
    format: (value) => `${value}% of usual`,
    place: "bar",
  }),
  trees: optionalNumber({
    label: "Trees at the line",
    about: "Where the orange line stands",
    min: 1,
    max: 2000,
    blank: "all",
    place: "none",
    viewOnly: true,
  }),
  method: optionalNumber({
    label: "Method",
    about: "The row of the table to pick out, counted from the baseline, which is 0",
    min: 0,
    max: 9,
    blank: "none",
    place: "none",
    viewOnly: true,
  }),
};

/**
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./kit/lab.js").View<Settings, import("./compare/reading.js").Result>} View
 */

/** @type {import("./kit/lab.js").Lab<Settings, import("./compare/reading.js").Result>} */
export const lab = {
  question: "Which method wins?",
  styles,
  settings,
  steps,
  actions: ({ result: { nTrain, nTest } }) =>
    html`<span class="note">Trained on ${count(nTrain, "row")}, tested on ${whole(nTest)}</span>`,
  layout: { areas: ["table curves", "bars curves"], columns: "1fr 1fr", rows: "auto 1fr" },
  panels,
  reached: ({ result }) => ({ samples: result.nSamples || 1 }),
};
