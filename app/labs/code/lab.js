/** Can you write it yourself? */

import { html, nothing } from "lit";
import { spec } from "#generated/labs/code.js";
import { dataControls } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { select } from "../kit/selectors.js";
import { CURVES, curvePanel } from "./curves.js";
import { editorPanel } from "./editor-panel.js";
import { filePanel, storageNotice } from "./file-panel.js";
import { dataPanel, treePanel, usualPanel } from "./pictures.js";
import styles from "./styles.css";
import { workbenchOf } from "./workbench.js";

/** @import { View } from "#generated/labs/code.js" */

const WITH_DEPTH = ["grow", "predict", "weakest_link", "bagging", "impurity"];
const WITH_TREE = ["best_split", "grow", "predict", "weakest_link", "impurity"];

/** @param {{ write: string }} values */
const isBoosting = ({ write }) => write === "boosting_update";

/** The pictures beside the editor. @type {Record<string, string[]>} */
const PICTURES = {
  sum_of_squares: ["data data", "curve curve"],
  best_cut: ["data data", "curve curve"],
  best_split: ["data data", "tree tree"],
  grow: ["tree tree", "data data"],
  predict: ["data data", "tree tree"],
  weakest_link: ["tree tree", "curve data"],
  bagging: ["data data", "data data"],
  boosting_update: ["data data", "curve curve"],
  impurity: ["tree tree", "usual usual", "data data"],
};

export const lab = defineLab(spec, {
  controls: {
    // Each step's words are about its own function, apart from those of the first.
    write: {
      place: "bar",
      when: ({ step, all, hide }) => (all && step === 1) || /\blesson\b/.test(hide),
    },
    ...dataControls,
    rows: { ...dataControls.rows, stops: [10, 20, 30, 40, 60, 100, 150, 200, 300] },
    depth: { place: "bar", when: ({ write }) => WITH_DEPTH.includes(write) },
    trees: { place: "bar", when: ({ write }) => write === "bagging" },
    rounds: { place: "bar", when: isBoosting },
    rate: { place: "bar", when: isBoosting },
  },
  alert: storageNotice,
  styles,
  layout(view) {
    const { write, finished } = view.settings;
    const rows = PICTURES[write];
    if (finished && !view.showsEverything && !showsFile(view)) {
      const pair = [...new Set(rows.join(" ").split(" "))];
      return { areas: [pair.join(" ")], columns: pair.map(() => "1fr").join(" "), rows: "1fr" };
    }
    const side = showsFile(view) ? "file" : "editor";
    const heights = rows.map(() => "1fr").join(" ");
    return { areas: rows.map((row) => `${side} ${row}`), columns: "2fr 1fr 1fr", rows: heights };
  },
  panels(view) {
    const { settings, result } = view;
    const workbench = workbenchOf(view);
    const picture = pictureOf(view, workbench.runs);
    return [
      showsFile(view) ? filePanel(view, workbench) : editorPanel(view, workbench),
      dataPanel(view, picture),
      ...(WITH_TREE.includes(settings.write) ? [treePanel(view, picture)] : []),
      ...(settings.write in CURVES ? [curvePanel(view, picture)] : []),
      ...(result.usualTree ? [usualPanel(view, result.usualTree)] : []),
    ];
  },
});

/** @param {View} view */
const showsFile = ({ settings }) => settings.finished && settings.write === "grow";

/**
 * @param {View} view
 * @param {import("./runs.js").Runs} runs
 * @returns {import("./pictures.js").Picture}
 */
function pictureOf({ result, settings }, { shown: run, isSlow }) {
  const own = settings.finished ? run?.attempt.drawing : run?.drawing;
  const drawing = own ?? result.drawing;
  const at = drawing ? select(drawing.scores.shown, settings) : 0;
  if (drawing && isSlow)
    return { drawing, at, origin: html`<span class="earlier">Running your code…</span>` };
  if (own && !run?.attempt.drawing)
    return { drawing, at, origin: html`<span class="earlier">Last good picture</span>` };
  return {
    drawing,
    at,
    origin: drawing && !own ? html`<span>By the reference's code</span>` : nothing,
  };
}
