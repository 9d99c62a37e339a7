/** Why not split on the error rate? */

import { html, nothing } from "lit";
import { spec } from "#generated/labs/impurity.js";
import { legend } from "../../widgets/legend.js";
import { dataControls, planeControls } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { candidatePanels, nodePanel, scoresPanel } from "./candidates.js";
import { curvePanels } from "./curves.js";
import styles from "./styles.css";
import { sharedSlice, treePanels } from "./trees.js";

/**
 * @import { Settings } from "#generated/labs/impurity.js"
 * @typedef {import("../kit/settings.js").Controls<Settings>} Controls
 */

const COUNTS = ["a", "b", "left_a1", "left_b1", "left_a2", "left_b2"];
const USUAL_COUNTS = Object.fromEntries(COUNTS.map((key) => [key, spec.declarations[key].initial]));

/** For the two or three panels of a step. */
const SIDE_BY_SIDE = {
  areas: ["node first second error gini entropy scores"],
  columns: "1fr 1fr 1fr 1fr 1fr 1fr 1fr",
  rows: "1fr",
};

/**
 * Return controls that apply to one half of the lab only.
 * @param {Settings["show"]} show
 * @param {Controls} controls
 * @returns {Controls}
 */
function onlyFor(show, controls) {
  const entries = Object.entries(controls).map(([key, control]) => {
    const when = (/** @type {Settings} */ now) =>
      now.show === show && (control.when?.(now) ?? true);
    return [key, { ...control, when }];
  });
  return Object.fromEntries(entries);
}

export const lab = defineLab(spec, {
  styles,
  controls: {
    show: { place: "bar" },
    ...onlyFor("splits", {
      a: { place: "bar", isTyped: true },
      b: { place: "bar", isTyped: true },
      left_a1: { place: "none", limit: ({ a }) => a },
      left_b1: { place: "none", limit: ({ b }) => b },
      left_a2: { place: "none", limit: ({ a }) => a },
      left_b2: { place: "none", limit: ({ b }) => b },
      chords: { place: "bar" },
    }),
    ...onlyFor("trees", { ...dataControls, depth: { place: "bar" }, ...planeControls }),
  },
  actions: ({ result, set }) =>
    result.trees
      ? html`<span class="note">${legend(result.trees.scene.response)}</span>`
      : html`<button @click=${() => set(USUAL_COUNTS)}>Reset the counts</button>`,
  alert: (view) =>
    view.result.trees && view.showsEverything ? sharedSlice(view, view.result.trees) : nothing,
  layout({ result, showsEverything }) {
    if (result.splits && !showsEverything) return SIDE_BY_SIDE;
    const below = result.splits ? "first second scores" : "error-tree gini-tree entropy-tree";
    return { areas: ["error gini entropy", below], columns: "1fr 1fr 1fr", rows: "11fr 9fr" };
  },
  panels(view) {
    const { splits, trees } = view.result;
    if (!splits) return trees ? treePanels(view, trees) : [];
    return [
      ...(view.showsEverything ? [] : [nodePanel(view, splits)]), // each split shows the node too
      ...candidatePanels(view, splits),
      scoresPanel(splits),
      ...curvePanels(view, splits),
    ];
  },
});
