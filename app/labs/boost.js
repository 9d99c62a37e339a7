/** Why learn slowly? */

import { html } from "lit";
import { count, whole } from "../widgets/format.js";
import { panels } from "./boost/panels.js";
import { MAX_PINS, PINS, pinButton } from "./boost/pins.js";
import { read } from "./boost/reading.js";
import { steps } from "./boost/steps.js";
import { dataSettings, planeSettings } from "./kit/data.js";
import { choice, flag, number, optionalNumber, text } from "./kit/settings.js";

const settings = {
  ...dataSettings({ initial: "curve", holdout: 25 }),
  rate: number({
    label: "Rate λ",
    about: "The learning rate: the share of each tree that is added to the fit",
    initial: 0.1,
    min: 0.001,
    max: 5,
    step: 0.001,
    stops: [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5, 1, 1.5, 2, 2.5],
    place: "bar",
  }),
  size_by: choice({
    label: "Size by",
    options: { depth: "Depth", splits: "Splits" },
    initial: "depth",
    place: "bar",
  }),
  size: number({
    label: "Size",
    about: "Each tree's depth, or its number of splits",
    initial: 2,
    min: 1,
    max: 8,
    place: "bar",
  }),
  round: optionalNumber({
    label: "Round",
    about: "The round on show; none is the one with the lowest CV error",
    initial: 1,
    min: 1,
    max: 2000,
    blank: "best",
    place: "none",
    viewOnly: true,
  }),
  rounds: number({
    label: "Rounds",
    initial: 2000,
    min: 1,
    max: 2000,
    stops: [1, 10, 50, 100, 200, 300, 500, 1000, 2000],
    format: whole,
  }),
  subsample: number({
    label: "Rows for each tree",
    initial: 100,
    min: 10,
    max: 100,
    step: 10,
    format: (value) => `${value}%`,
  }),
  folds: number({ label: "CV folds", initial: 3, min: 2, max: 10 }),
  rivals: flag({
    label: "Show rivals",
    about: "Compare the best round with one pruned tree and a linear model",
  }),
  tree_for: number({
    label: "Class",
    about: "With three or more classes, the one whose tree is shown",
    initial: 1,
    min: 1,
    max: 100000,
    place: "none",
    resetBy: ["data"],
  }),
  pins: text({
    label: "Pinned curves",
    pattern: PINS,
    range: `up to ${MAX_PINS} such as 0.1d2 (rate, depth) or 1s3x50 (rate, splits, % of rows), joined by _`,
  }),
  ...planeSettings,
};

/**
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./kit/lab.js").View<Settings, import("./boost/reading.js").Result>} View
 */

/** @param {View} view */
function actions(view) {
  const { rounds, index, round, goTo } = read(view);
  const stride = (rounds[index + 1] ?? round + 1) - round;
  return html`${pinButton(view)}
    <button name="earlier" ?disabled=${!index} @click=${() => goTo(index - 1)}>Undo</button>
    <button name="later" class="primary" ?disabled=${index === rounds.length - 1}
      @click=${() => goTo(index + 1)}>Add ${count(stride, "round")}</button>`;
}

/** @type {import("./kit/lab.js").Lab<Settings, import("./boost/reading.js").Result>} */
export const lab = {
  question: "Why learn slowly?",
  settings,
  steps,
  actions,
  reached(view) {
    const [{ x, best }, { round }] = [view.result.curves, read(view)];
    return { rounds: x.at(-1), round: round === best ? null : round };
  },
  layout({ result: { scene, rivals } }) {
    const third = rivals ? "rivals" : "tree";
    // With one predictor, the residuals go under the fit, on the same axis.
    return scene.y.column < 0
      ? {
          areas: [`fit ${third}`, "fit errors", "residuals errors"],
          columns: "4fr 5fr",
          rows: "8fr 3fr 8fr",
        }
      : {
          areas: [`fit residuals ${third}`, "fit errors errors"],
          columns: "10fr 9fr 9fr",
          rows: "9fr 10fr",
        };
  },
  panels,
};
