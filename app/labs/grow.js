/** How does a tree grow? */

import { actions, CUTS_PATTERN, MAX_SPLITS, NODE_PATTERN } from "./grow/moves.js";
import { panels, TOOL_NAMES } from "./grow/panels.js";
import { steps } from "./grow/steps.js";
import styles from "./grow/style.css";
import { dataSettings, planeSettings } from "./kit/data.js";
import { editSettings } from "./kit/edits.js";
import { choice, flag, number, optionalNumber, text } from "./kit/settings.js";

const settings = {
  ...dataSettings({ initial: "hitters" }),
  splits: number({
    label: "Splits",
    about: "How many splits to make, best first",
    initial: 1,
    min: 0,
    max: MAX_SPLITS,
    stops: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 50, MAX_SPLITS],
    place: "bar",
  }),
  depth: optionalNumber({
    label: "Depth",
    about: "The most splits on the way to any leaf",
    min: 1,
    max: 8,
    blank: "any",
    place: "bar",
  }),
  min_leaf: number({ label: "Smallest leaf", initial: 1, min: 1, max: 50, place: "bar" }),
  min_split: number({ label: "Smallest node to split", initial: 2, min: 2, max: 100 }),
  min_gain: number({
    label: "Smallest gain",
    about: "As a share of the root's impurity",
    initial: 0,
    min: 0,
    max: 10,
    step: 0.25,
    format: (value) => `${value}%`,
  }),
  cuts: text({
    label: "Cuts",
    about: "The splits made by hand, and the runners-up taken",
    pattern: CUTS_PATTERN,
    range: "a list of moves, such as 0_1_root_0_4.5",
    resetBy: ["data"],
  }),
  node: text({
    label: "Node",
    about: "The selected node; by default the latest to be split",
    pattern: NODE_PATTERN,
    range: "root, or the turns from it, such as LR",
    resetBy: ["data", "splits"],
  }),
  predictor: text({
    label: "Predictor",
    about: "The one whose score curve is drawn large; by default the winner",
    pattern: /./,
    range: "a predictor's name",
    isColumn: true,
    resetBy: ["data", "splits", "node"],
  }),
  play: flag({
    label: "Play",
    place: "none",
    viewOnly: true,
    isTransient: true,
    resetBy: ["data", "step"],
  }),
  ...planeSettings,
  row: optionalNumber({
    label: "Follow row",
    about: "The row to follow down the tree; predictors off the axes are held at its values",
    min: 1,
    max: 200000,
    isTyped: true,
    blank: "none",
    resetBy: ["data", "rows", "holdout"],
  }),
  ...editSettings,
  tool: choice({
    label: "Tool",
    options: TOOL_NAMES,
    initial: "select",
    place: "none",
    viewOnly: true,
  }),
};

/**
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./kit/lab.js").View<Settings, import("./grow/reading.js").Result>} View
 */

/** @type {import("./kit/lab.js").Lab<Settings, import("./grow/reading.js").Result>} */
export const lab = {
  question: "How does a tree grow?",
  styles,
  settings,
  steps,
  actions,
  layout: {
    areas: ["partition tree race", "partition contest contest"],
    columns: "41fr 51fr 24fr",
    rows: "1fr 1fr",
  },
  panels,
};
