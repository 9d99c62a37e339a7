/** The first lab's data and scores, one above the other with the cut running through both. */

import { html, nothing } from "lit";
import { DATE_MARGIN, extent } from "../../widgets/axes.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, percent } from "../../widgets/format.js";
import { caption, horizontalLine, span } from "../../widgets/guides.js";
import { curve, dots } from "../../widgets/marks.js";
import { partition } from "../../widgets/partition.js";
import { plot } from "../../widgets/plot.js";
import { EDITOR_KEYS } from "../../widgets/point-editor.js";
import { points } from "../../widgets/points.js";
import { editor, editTools } from "../kit/edits.js";
import { withUnit } from "../kit/errors.js";
import { predictorPicker } from "../kit/predictor-picker.js";
import { bandLabels, bands, gapLabel, predictions, residuals } from "./marks.js";
import { shownIn } from "./shown.js";
import { treePanel } from "./stump.js";
import { cutRows, tablePanel } from "./table.js";

/**
 * @import { Cuts, View } from "#generated/labs/split.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { Shown } from "./shown.js"
 */

const MAX_DOTS = 40;

/** The same in both plots, so that their x axes line up. @param {View} view */
function marginsOf({ result: { scene, root } }) {
  const hasLongTicks = scene.response.classes || (root?.score[0] ?? 0) > 5e4;
  const left = scene.y.isDate ? DATE_MARGIN : hasLongTicks ? 88 : 66;
  return { left, right: 12, top: 26 };
}

/** @param {View} view */
export function panels(view) {
  const shown = shownIn(view);
  return [
    dataPanel(view, shown),
    scoresPanel(view, shown),
    treePanel(view, shown),
    tablePanel(view, shown),
  ];
}

/** @param {Cuts} cuts */
const winningGap = ({ low, high, best, helps }) =>
  helps && span({ from: low[best], to: high[best], color: "good", alpha: 0.13 });

/**
 * @param {View} view
 * @param {Shown} shown
 * @returns {Panel}
 */
function dataPanel(view, shown) {
  const { scene, cuts } = view.result;
  const { index, leaves, isClasses, centre, centres, prediction, question } = shown;
  const isCut = cuts && index !== null;
  const threshold = isCut ? cuts.threshold[index] : null;
  // A crowd would hide the lines, and the lines' labels could hide one of a few points.
  const layers = [points({ scene }), isClasses ? bandLabels(shown) : predictions(shown, threshold)];
  const values = leaves.map(prediction);
  const summary = isCut
    ? `The cut ${question(index)} leaves ${centres} of ${values.join(" and ")}.`
    : `There is no cut.${values.length ? ` The ${centre} is ${values[0]}.` : ""}`;
  return {
    id: "data",
    title: "Data",
    note: html`${axisPicker(view)}${tools(view)}`,
    height: 22,
    figure: partition(scene, {
      description: summary,
      keys: `${isCut ? CURSOR_KEYS : ""} ${EDITOR_KEYS}`.trim(),
      margins: marginsOf(view),
      marks: [
        isCut && index === cuts.best && winningGap(cuts), // not before the student has found it
        (isClasses ? bands : residuals)(scene, leaves, threshold),
        isCut &&
          cursor({ stops: cuts.threshold, index, label: question(index), onMove: shown.moveTo }),
        ...(scene.points.x.length > MAX_DOTS ? layers : layers.reverse()),
        editor(view, scene),
      ],
    }),
  };
}

/**
 * Return the tools that edit points. A step needs only a way back, and the rest are among the settings.
 * @param {View} view
 */
function tools(view) {
  const { settings, set, size, showsEverything } = view;
  if (showsEverything && size !== "phone") return editTools(view, view.result.scene);
  return html`<button ?disabled=${!settings.edits} @click=${() => set({ edits: "" })}>Reset</button>`;
}

/** @param {View} view */
function axisPicker({ result: { scene, offered }, set }) {
  if (offered.length < 2) return nothing;
  const names = Array.from(offered, (column) => scene.columns[column]);
  return predictorPicker("x", "Predictor", names, scene.x.name, (x) => set({ x }));
}

/**
 * @param {View} view
 * @param {Shown} shown
 * @returns {Panel}
 */
function scoresPanel(view, shown) {
  const { scene, cuts } = view.result;
  const { root, score, question, scoreName } = shown;
  const unsplit = root ? `With no cut the score is ${score(root.score)}.` : "There are no points.";
  const ranking = cuts
    ? `The best of ${count(cuts.tried, "cut")} is ${question(cuts.best)}, scoring ${score(cuts.roundedScore[cuts.best])}.`
    : "No cut is possible.";
  const [left, right] = scene.x.domain;
  const top = 1.15 * extent([[root?.score ?? 0]], { fromZero: true })[1];
  const remark = root ? `No cut: ${score(root.score)}` : "Nothing to score";
  return {
    id: "scores",
    title: "Score of every cut",
    tab: "Scores",
    note: view.size === "wide" ? `Score: ${scoreName}. Lower is better.` : "Lower is better",
    height: 19,
    figure: plot({
      description: `Score against the place of the cut. ${unsplit} ${ranking}`,
      keys: cuts ? CURSOR_KEYS : undefined,
      x: { ...scene.x, title: `Cut on ${scene.x.name}` },
      y: { title: withUnit(view, "Score"), domain: [0, top] },
      margins: marginsOf(view),
      table: () => cutRows(view, shown),
      marks: [
        root && horizontalLine({ y: root.score, color: "train" }),
        ...(cuts ? scoreMarks(shown, cuts) : []),
        caption({
          x: cuts ? right : (left + right) / 2,
          y: root?.score ?? top / 2,
          text: remark,
          color: "muted",
          dy: -10,
        }),
      ],
    }),
  };
}

/**
 * @param {Shown} shown
 * @param {Cuts} cuts
 */
function scoreMarks(shown, cuts) {
  const { index, score, question } = shown;
  const { threshold, low, high } = cuts;
  const tip = (/** @type {number} */ i) => ({
    title: question(i),
    lines: [
      `score ${score(cuts.roundedScore[i])}`,
      `gain ${score(cuts.roundedGain[i])} (${percent(cuts.gainShare[i], 1)})`,
    ],
  });
  // A score holds across a whole gap, so the curve is a staircase.
  const x = Array.from(low).flatMap((from, i) => [from, high[i]]);
  const y = x.map((_, corner) => cuts.score[corner >> 1]);
  return [
    winningGap(cuts),
    curve({ x, y, color: "train" }),
    low.length <= MAX_DOTS && dots({ x: threshold, y: cuts.score, fill: "train" }),
    cursor({
      stops: threshold,
      index,
      y: cuts.score[index ?? 0],
      label: `Score ${score(cuts.roundedScore[index ?? 0])}`,
      tip,
      onMove: shown.moveTo,
    }),
    cuts.helps && gapLabel(cuts, shown, shown.root?.score ?? 0),
  ];
}
