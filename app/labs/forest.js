/** What does averaging buy? */

import { layoutOf, panels } from "./forest/panels.js";
import { steps } from "./forest/steps.js";
import { dataSettings, datasetOf, planeSettings } from "./kit/data.js";
import { choice, number, optionalNumber } from "./kit/settings.js";

const MAX_TREES = 500;

const settings = {
  ...dataSettings({ initial: "smooth", holdout: 25 }),
  m: optionalNumber({
    label: "Predictors m",
    about: "How many predictors, drawn at random, each split may choose from; all is bagging",
    min: 1,
    max: 100000,
    stops: [...Array.from({ length: 20 }, (_, i) => i + 1), 32, 50, 100, 200, 316, 500, 1000],
    limit(values) {
      const { predictors } = datasetOf(values);
      return values.m >= predictors ? predictors : predictors - 1; // the blank stands for the last
    },
    when: (values) => datasetOf(values).predictors > 1 || values.m !== null,
    blank: "all",
    place: "bar",
  }),
  depth: optionalNumber({ label: "Depth", min: 1, max: 10, blank: "full", place: "bar" }),
  look: choice({
    label: "Look at",
    options: {
      average: "The average",
      tree: "One tree",
      point: "One point",
      predictors: "The effect of m",
    },
    initial: "average",
    place: "bar",
  }),
  size: number({
    label: "Trees grown",
    initial: 100,
    min: 1,
    max: MAX_TREES,
    stops: [1, 5, 10, 25, 50, 100, 200, 300, MAX_TREES],
  }),
  trees: number({
    label: "Trees averaged",
    about: "How many of the trees grown are in the average on show",
    initial: MAX_TREES,
    min: 1,
    max: MAX_TREES,
    place: "none",
    viewOnly: true,
  }),
  tree: number({
    label: "Opened tree",
    about: "The tree shown when looking at one tree",
    initial: 1,
    min: 1,
    max: MAX_TREES,
    place: "none",
  }),
  ...planeSettings,
  row: {
    ...planeSettings.row,
    label: "Picked row",
    about: "The ringed row; predictors off the axes are held at its values",
    when: undefined,
  },
};

/**
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./kit/lab.js").View<Settings, import("./forest/reading.js").Result>} View
 */

/** @type {import("./kit/lab.js").Lab<Settings, import("./forest/reading.js").Result>} */
export const lab = {
  question: "What does averaging buy?",
  settings,
  steps,
  layout: layoutOf,
  panels,
  reached: ({ result }) => ({ size: result.average.length }),
};
