/** Which predictors matter? */

import { panels } from "./importance/panels.js";
import { steps } from "./importance/steps.js";
import { dataSettings } from "./kit/data.js";
import { choice, flag, number, text } from "./kit/settings.js";

const settings = {
  ...dataSettings({ initial: "friedman", holdout: 25 }),
  decoy: choice({
    label: "Noise column",
    about: "Add a column of random numbers, unrelated to the response",
    options: { none: "None", two: "2 values", ten: "10 values", many: "Many values" },
    initial: "none",
    place: "bar",
  }),
  copy: flag({
    label: "Copy the strongest",
    about: "Add an exact copy of the predictor with the greatest impurity importance",
    place: "bar",
  }),
  scored: choice({
    label: "Shuffle",
    about: "The rows on which permutation importance is measured",
    options: { oob: "Out-of-bag rows", test: "Test rows" },
    initial: "oob",
    place: "bar",
  }),
  size: number({
    label: "Trees",
    initial: 100,
    min: 1,
    max: 300,
    stops: [1, 10, 25, 50, 100, 200, 300],
  }),
  predictor: text({
    label: "Predictor",
    about: "The one whose partial dependence is shown; by default the strongest",
    pattern: /./,
    range: "a predictor's name",
    isColumn: true,
    resetBy: ["data", "decoy", "copy"],
  }),
};

/**
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./kit/lab.js").View<Settings, import("./importance/reading.js").Result>} View
 */

/** @type {import("./kit/lab.js").Lab<Settings, import("./importance/reading.js").Result>} */
export const lab = {
  question: "Which predictors matter?",
  settings,
  steps,
  reached: ({ result }) => ({ size: result.nTrees }),
  layout: {
    areas: ["impurity permutation dependence", "impurity permutation tree"],
    columns: "10fr 10fr 14fr",
    rows: "1fr 1fr",
  },
  panels,
};
