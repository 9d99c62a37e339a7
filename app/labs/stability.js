/** Would another sample give the same tree? */

import { dataSettings, planeSettings } from "./kit/data.js";
import { choice, number } from "./kit/settings.js";
import { panels } from "./stability/panels.js";
import { steps } from "./stability/steps.js";

const settings = {
  ...dataSettings({ initial: "hitters" }),
  size: number({
    label: "Leaves",
    about: "The most leaves that each tree grows, best split first",
    initial: 6,
    min: 2,
    max: 16,
    place: "bar",
  }),
  resamples: number({
    label: "Resamples",
    initial: 200,
    min: 2,
    max: 1000,
    stops: [10, 20, 50, 100, 200, 500, 1000],
    place: "bar",
  }),
  map: choice({
    label: "Map",
    options: { cuts: "All the cuts", movement: "Movement" },
    initial: "cuts",
    place: "bar",
    viewOnly: true,
  }),
  opened: number({
    label: "Opened tree",
    about: "The number of the resample chosen in the gallery; 0 is the original data",
    initial: 0,
    min: 0,
    max: 48,
    place: "none",
    viewOnly: true,
    resetBy: ["data"],
  }),
  min_leaf: number({ label: "Smallest leaf", initial: 1, min: 1, max: 30 }),
  ...planeSettings,
};

/**
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./kit/lab.js").View<Settings, import("./stability/reading.js").Result>} View
 */

/** @type {import("./kit/lab.js").Lab<Settings, import("./stability/reading.js").Result>} */
export const lab = {
  question: "Would another sample give the same tree?",
  settings,
  steps,
  reached: ({ result }) => ({ resamples: result.grown }),
  layout: {
    areas: ["map roots", "map tree", "gallery gallery"],
    columns: "3fr 5fr",
    rows: "20fr 26fr 13fr",
  },
  panels,
};
