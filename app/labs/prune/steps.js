/** The pruning lab's lesson. */

import { count, number, percent, plural } from "../../widgets/format.js";
import { read } from "./reading.js";

/** @import { Settings, View } from "../prune.js" */

/** Say what pruning by CV did to the error on unseen rows. @param {View} view */
function verdict({ result: { path } }) {
  const errors = path.test ?? path.cv;
  const [full, pruned] = [errors[0], errors[path.best]];
  const change = full ? pruned / full - 1 : 0;
  const judged =
    change < -0.15
      ? "a clear gain"
      : change < -0.02
        ? "a small gain"
        : change > 0.02
          ? "a loss"
          : "much the same";
  return `CV keeps ${path.leaves[path.best]} of ${count(path.leaves[0], "leaf")}, and ${path.test ? "test" : "CV"}
    error goes from ${number(full)} to ${number(pruned)}: ${judged}.`;
}

/** @type {import("../kit/lab.js").Step<Settings, import("./reading.js").Result>[]} */
export const steps = [
  {
    action: "Drag the orange line along the pruning path.",
    text(view) {
      const { leaves, train, alpha } = view.result.path;
      const { step } = read(view);
      return `Training error falls with every leaf, to ${number(train[0])} at ${count(leaves[0], "leaf")}.
        Pruning charges a price α for each leaf and cuts the weakest link, the branch that saves least
        per leaf. At α = ${number(alpha[step])} it keeps ${count(leaves[step], "leaf")}.`;
    },
  },
  {
    action: "Switch “Choose by” between the two rules.",
    set: { choose: "cv" },
    text({ result: { path } }) {
      return `Cross-validation (CV) regrows the tree ${path.folds} times and scores it on rows left out.
        Its error is lowest at ${count(path.leaves[path.best], "leaf")}: ${number(path.cv[path.best])}
        ± ${number(path.se[path.best], 2)}. The smallest tree within that one standard error (SE) has
        ${path.leaves[path.oneSe]}.`;
    },
  },
  {
    action: "Press Bootstrap resample a few times.",
    text(view) {
      const { scene, resample } = view.result;
      const n = scene.points.x.length;
      if (!resample) {
        return `Each press draws ${count(n, scene.unit)} from these ${n} with replacement, so some come up
          twice and some not at all, and grows a new tree. Watch which splits survive.`;
      }
      const { survivors, originalSplits } = read(view);
      return `This draw left out ${percent(resample.leftOutShare, 1)} of the ${plural(scene.unit)}; on
        average it is ${percent(resample.expectedShare, 1)}. Of the original tree's
        ${count(originalSplits, "split")}, ${survivors} survived (✓): the same predictor, making nearly
        the same two groups.`;
    },
  },
  {
    action: "Compare the black curve's end with its lowest point.",
    set: { data: "salary", choose: "cv" },
    text: (view) =>
      view.settings.data === "salary"
        ? `These salaries are simulated from just three regions, so further leaves fit only noise, and
          fresh players give a test error. ${verdict(view)}`
        : `Test error, where there are test rows, is measured on rows that played no part in growing
          or choosing. ${verdict(view)}`,
  },
  {
    action: "Try other noise and seeds under More.",
    set: { data: "smooth", choose: "cv", noise: 0.5 },
    text: (view) =>
      `${view.settings.data === "smooth" ? "On a smooth surface with little noise, even small leaves learn something. " : ""}${verdict(view)}
        A simpler tree is not always a better predictor.`,
  },
];
