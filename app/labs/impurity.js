/** Why not split on the error rate? */

import { html, nothing } from "lit";
import { legend } from "../widgets/legend.js";
import { candidatePanels, scoresPanel } from "./impurity/candidates.js";
import { curvePanels } from "./impurity/curves.js";
import { TEXTBOOK } from "./impurity/measures.js";
import { steps } from "./impurity/steps.js";
import styles from "./impurity/styles.css";
import { sharedSlice, treePanels } from "./impurity/trees.js";
import { dataSettings, planeSettings } from "./kit/data.js";
import { choice, number } from "./kit/settings.js";

/** @import { Declarations } from "./kit/lab.js" */

const MAX_POINTS = 1000;

/**
 * Return settings whose controls apply to one half of the lab only.
 * @template {Declarations} D @param {"splits" | "trees"} show @param {D} declarations @returns {D}
 */
function onlyFor(show, declarations) {
  const entries = Object.entries(declarations).map(([key, setting]) => {
    /** @type {typeof setting.when} */
    const when = (values) => values.show === show && (setting.when?.(values) ?? true);
    return [key, { ...setting, when }];
  });
  return Object.fromEntries(entries);
}

/** @param {"a" | "b"} key */
const inNode = (key) =>
  number({
    label: `Class ${key.toUpperCase()}`,
    about: "Points of this class in the node to be split",
    initial: TEXTBOOK[key],
    min: 0,
    max: MAX_POINTS,
    isTyped: true,
    place: "bar",
  });

/** @param {"a" | "b"} key @param {1 | 2} split */
const sentLeft = (key, split) =>
  number({
    label: `${key.toUpperCase()} sent left`,
    about: `Points of class ${key.toUpperCase()} that split ${split} sends to its left leaf`,
    initial: TEXTBOOK[`left_${key}${split}`],
    min: 0,
    max: MAX_POINTS,
    limit: (values) => values[key],
    place: "none",
  });

const settings = {
  show: choice({
    label: "Compare",
    options: { splits: "Two splits", trees: "Whole trees" },
    initial: "splits",
    place: "bar",
  }),
  ...onlyFor("splits", {
    a: inNode("a"),
    b: inNode("b"),
    left_a1: sentLeft("a", 1),
    left_b1: sentLeft("b", 1),
    left_a2: sentLeft("a", 2),
    left_b2: sentLeft("b", 2),
    chords: choice({
      label: "Chords",
      about: "The splits that are drawn on the curves",
      options: { none: "None", first: "Split 1", second: "Split 2", both: "Both" },
      initial: "both",
      place: "bar",
      viewOnly: true,
    }),
  }),
  ...onlyFor("trees", {
    ...dataSettings({ initial: "moons", accepts: (entry) => entry.isClasses, holdout: 30 }),
    depth: number({ label: "Greatest depth", initial: 3, min: 1, max: 10, place: "bar" }),
    ...planeSettings,
  }),
};

/**
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./kit/lab.js").View<Settings, import("./impurity/measures.js").Result>} View
 */

/** @type {import("./kit/lab.js").Lab<Settings, import("./impurity/measures.js").Result>} */
export const lab = {
  question: "Why not split on the error rate?",
  styles,
  settings,
  steps,
  actions: ({ result, set }) =>
    result.trees
      ? html`<span class="note">${legend(result.trees.scene.response)}</span>`
      : html`<button @click=${() => set(TEXTBOOK)}>Reset the counts</button>`,
  alert: (view) => (view.result.trees ? sharedSlice(view, view.result.trees) : nothing),
  layout: ({ result }) => ({
    areas: [
      "error gini entropy",
      result.splits ? "first second scores" : "error-tree gini-tree entropy-tree",
    ],
    columns: "1fr 1fr 1fr",
    rows: "11fr 9fr",
  }),
  panels(view) {
    const { splits, trees } = view.result;
    if (!splits) return trees ? treePanels(view, trees) : [];
    return [...candidatePanels(view, splits), scoresPanel(splits), ...curvePanels(view, splits)];
  },
};
