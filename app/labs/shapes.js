/** When does a straight line beat a tree? */

import { html } from "lit";
import { dataSettings, datasetOf } from "./kit/data.js";
import { number, optionalNumber } from "./kit/settings.js";
import { panels } from "./shapes/panels.js";
import { steps } from "./shapes/steps.js";

/** The truth must be known and drawable. Years and hits have no common unit to rotate in. */
const accepts = (/** @type {import("./kit/data.js").DatasetEntry} */ entry) =>
  entry.isSimulated && !entry.isClasses && entry.predictors <= 2 && entry.id !== "salary";

const { data, seed, rows, noise } = dataSettings({ initial: "line", accepts });

/** @param {string} label */
const queryPlace = (label) =>
  optionalNumber({
    label,
    min: -100,
    max: 100,
    step: 0.05,
    blank: "middle",
    place: "none",
    viewOnly: true,
    resetBy: ["data"],
  });

const settings = {
  data,
  angle: number({
    label: "Rotate the truth",
    about: "Turns the truth and the points together, anticlockwise",
    initial: 0,
    min: 0,
    max: 90,
    step: 5,
    format: (value) => `${value}°`,
    place: "bar",
    when: (values) => datasetOf(values).predictors === 2,
    resetBy: ["data"],
  }),
  rows: { ...rows, place: /** @type {const} */ ("bar") },
  noise,
  seed,
  sets: number({
    label: "Training sets",
    initial: 50,
    min: 2,
    max: 200,
    stops: [5, 10, 20, 50, 100, 200],
  }),
  trees: number({
    label: "Bagged trees",
    initial: 25,
    min: 1,
    max: 100,
    stops: [1, 5, 10, 25, 50, 100],
  }),
  shown: number({
    label: "Training set shown",
    initial: 1,
    min: 1,
    max: 200,
    place: "none",
    resetBy: ["data", "sets"],
  }),
  query_x: queryPlace("Query, across"),
  query_y: queryPlace("Query, up"),
};

/**
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./kit/lab.js").View<Settings, import("./shapes/reading.js").Result>} View
 */

/** @type {import("./kit/lab.js").Lab<Settings, import("./shapes/reading.js").Result>} */
export const lab = {
  question: "When does a straight line beat a tree?",
  settings,
  steps,
  actions: (view) =>
    html`<button class="primary" @click=${() => view.set((now) => ({ shown: (now.shown % now.sets) + 1 }))}>
      Next training set</button>`,
  layout: { areas: ["fits fits", "race query"], columns: "1fr 1fr", rows: "4fr 3fr" },
  panels,
};
