/** The shapes lab's lesson. */

import { count, number } from "../../widgets/format.js";
import { queryOf } from "./reading.js";

/** @import { Settings, View } from "../shapes.js" */

/** Say which of the tree and the line does better, over the sets so far. @param {View} view */
function verdict({ result: { race } }) {
  const [tree, line] = race.means;
  const sets = count(race.numbers.length, "training set");
  if (tree === line) return `Tree and line tie, with a mean test error of ${number(tree)}.`;
  const [winner, wins] = tree < line ? ["tree", race.treeWins] : ["line", race.lineWins];
  return `Mean test error: tree ${number(tree)}, line ${number(line)}. The ${winner} wins on ${wins}
    of ${sets}.`;
}

/** What each truth looks like to a tree and to a line. @type {Record<string, string>} */
const SHAPES = {
  line: "A tree needs many steps to climb one slope.",
  step: "One cut draws this truth exactly, and no line can.",
  curve: "Steps can follow a wave that a line must ignore.",
  plane: "A line needs just three numbers for this tilted plane; a tree must build it from boxes.",
  box: "Two cuts can fence in a box that lies along the axes.",
  interaction:
    "In an interaction, one predictor’s effect depends on another; a line gives each just one slope.",
  smooth: "This truth is curved, but a line can still draw most of it.",
  xor: "Each predictor’s effect reverses with the other, so a line finds no slope.",
};

/** @param {View} view */
const shapeAndVerdict = (view) => `${SHAPES[view.settings.data] ?? ""} ${verdict(view)}`;

/** @type {import("../kit/lab.js").Step<Settings, import("./reading.js").Result>[]} */
export const steps = [
  {
    action: "Press Next training set, and watch which fit moves.",
    text: (view) =>
      `Linear regression fits one straight line, or a flat plane. Bagging averages
        ${count(view.settings.trees, "unpruned tree")}, each from a bootstrap resample. ${verdict(view)}`,
  },
  {
    action: "Change the data set from Step to Curve.",
    set: { data: "step" },
    text: (view) =>
      `${shapeAndVerdict(view)} Even the truth scores ${number(view.result.floor)}, from noise alone.`,
  },
  {
    action: "Change the data set from Plane to Box.",
    set: { data: "plane" },
    text: (view) =>
      `${shapeAndVerdict(view)} Bagging scores
        ${number(view.result.race.means[2])}.`,
  },
  {
    action: "Rotate the truth, and watch the tree’s cuts.",
    set: { data: "box", rows: 600, noise: 0.25, sets: 10 },
    text: (view) =>
      `Cuts run only along the axes, so a slanted edge takes a staircase; a line’s error ignores the
        angle. This tree has ${count(view.result.shown.leaves, "leaf")}. ${verdict(view)}`,
  },
  {
    action: "Compare Interaction with Smooth surface.",
    set: { data: "interaction" },
    text: (view) => `${shapeAndVerdict(view)} What counts is which shape is nearer the truth.`,
  },
  {
    action: "Drag the orange query beyond the data.",
    set: { data: "line", query_x: 9 },
    text(view) {
      const { truth, predictions } = view.result;
      const { place, warning, answer } = queryOf(view);
      const [tree, line] = predictions.map(answer);
      const values = `The tree says ${tree}, the line ${line}, and the truth is ${answer(truth)}.`;
      return warning
        ? `${place} is ${warning}. ${values} Further out, trees stay flat: they cannot extrapolate, or carry a trend on.`
        : `The query is a new row to predict, at ${place}. ${values} What will each say where there are no points?`;
    },
  },
];
