/** How big should the tree be? */

import { html } from "lit";
import { badge, mismatch } from "./kit/badge.js";
import { dataSettings, isClasses, isNumbers, planeSettings } from "./kit/data.js";
import { choice, flag, number } from "./kit/settings.js";
import { panels } from "./prune/panels.js";
import { steps } from "./prune/steps.js";

const settings = {
  ...dataSettings({ initial: "hitters" }),
  min_leaf: number({ label: "Smallest leaf", initial: 1, min: 1, max: 30, place: "bar" }),
  choose: choice({
    label: "Choose by",
    options: { hand: "My hand", cv: "Lowest CV", "1se": "One SE rule" },
    initial: "hand",
    place: "bar",
    viewOnly: true,
  }),
  leaves: number({
    label: "Leaves",
    about: "The most leaves to show when choosing by hand",
    initial: 6,
    min: 1,
    max: 200000,
    place: "none",
    viewOnly: true,
  }),
  resample: number({
    label: "Resample",
    about: "The number of the bootstrap resample; 0 is the original data",
    initial: 0,
    min: 0,
    max: 999999,
    place: "none",
    resetBy: ["data"],
  }),
  folds: number({ label: "CV folds", initial: 10, min: 2, max: 20 }),
  loss: choice({
    label: "Grow by",
    options: { squared_error: "Squared error", absolute_error: "Absolute error" },
    initial: "squared_error",
    when: isNumbers,
  }),
  impurity: choice({
    label: "Grow by",
    options: { gini: "Gini", entropy: "Entropy", misclassification: "Error rate" },
    initial: "gini",
    when: isClasses,
  }),
  prune_by: choice({
    label: "Prune by",
    options: { misclassification: "Error rate", impurity: "Impurity" },
    initial: "misclassification",
    when: isClasses,
  }),
  ...planeSettings,
  check: flag({
    label: "Check",
    about: "Run the reference even on a large table",
    place: "none",
    resetBy: ["data", "rows"],
  }),
};

/**
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./kit/lab.js").View<Settings, import("./prune/reading.js").Result>} View
 */

/** @type {import("./kit/lab.js").Lab<Settings, import("./prune/reading.js").Result>} */
export const lab = {
  question: "How big should the tree be?",
  settings,
  steps,
  actions: (view) => html`${badge(view)}
    <button class="primary" @click=${() => view.set((now) => ({ resample: (now.resample % 999999) + 1 }))}>
      Bootstrap resample</button>
    <button ?disabled=${!view.settings.resample} @click=${() => view.set({ resample: 0 })}>
      Original data</button>`,
  alert: mismatch,
  layout: { areas: ["partition tree", "partition path"], columns: "17fr 20fr", rows: "3fr 2fr" },
  panels,
};
