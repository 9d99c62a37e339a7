/** Is 94% right any good? */

import { nothing } from "lit";
import { spec } from "#generated/labs/evaluate.js";
import { dataControls, isClasses } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { modelControls } from "../kit/model.js";
import { calibrationPanel, costPanel, precisionPanel, rocPanel } from "./curves.js";
import { classesPanel, classPicker, matrixPanel, withProvenance } from "./matrices.js";
import { fitPanel } from "./numbers.js";
import { accuracyPanel, pilesPanel } from "./piles.js";
import { cardPanel, MAX_CARD_LEAVES, modelPanel, sitesPanel } from "./rule.js";
import { shownOf } from "./shown.js";
import styles from "./styles.css";

/** @import { View } from "#generated/labs/evaluate.js" */

const COSTS = [1, 2, 3, 5, 10, 15, 20, 30, 50, 100];

/** A step's panels stand side by side, in this order and with these widths. */
const WIDTHS = {
  ...{ accuracy: 3, classes: 2, card: 2, tree: 3, fit: 3, piles: 3, precision: 3, roc: 3 },
  ...{ cost: 3, calibration: 3, voting: 3, sites: 2, matrix: 2 },
};

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    ...modelControls,
    choose: { when: isClasses },
    threshold: { isTyped: true, when: (values) => isClasses(values) && values.choose === "hand" },
    miss: { place: "bar", stops: COSTS, when: isClasses },
    alarm: { stops: COSTS, when: isClasses },
    site: { when: ({ data }) => data.startsWith("hospital") && !data.includes(".") },
  },
  actions: (view) =>
    view.result.classes ? classPicker(shownOf(view, view.result.classes)) : nothing,
  styles,
  layout(view) {
    const { classes, tree } = view.result;
    if (!view.showsEverything || !classes) {
      const columns = Object.values(WIDTHS).map((width) => `${width}fr`);
      return { areas: [Object.keys(WIDTHS).join(" ")], columns: columns.join(" "), rows: "1fr" };
    }
    const besides = [classes.matrix && "classes", classes.home && "sites", tree && "tree"];
    const [first = "accuracy", second] = besides.filter((id) => !!id);
    const hasTwo = second || first === "tree"; // a tree alone takes both places
    const top = hasTwo
      ? ["piles", "matrix", first, second ?? first]
      : ["piles", "piles", "matrix", first];
    const bottom = ["precision", "roc", "cost", calibrationId(view)];
    return {
      areas: [top.join(" "), bottom.join(" ")],
      columns: "1fr 1fr 1fr 1fr",
      rows: "1fr 1fr",
    };
  },
  panels(view) {
    const { classes, numbers, tree, leaves } = view.result;
    const shown = classes && shownOf(view, classes);
    const isInStep = !view.showsEverything;
    const model = tree && modelPanel(view, tree, shown);
    if (!shown) return [numbers && fitPanel(view, numbers), model].filter((panel) => !!panel);
    const hasSpareRoom = view.size === "wide" && !(tree || shown.matrix || shown.home);
    const isVoting = shown.calibrations.length > 1;
    return [
      withProvenance(shown, pilesPanel(shown)),
      matrixPanel(shown),
      (isInStep || hasSpareRoom) && accuracyPanel(shown),
      shown.matrix && classesPanel(shown, shown.matrix),
      model,
      isInStep && tree && (leaves ?? 0) <= MAX_CARD_LEAVES && cardPanel(shown, tree),
      shown.home && sitesPanel(shown, shown.home),
      withProvenance(shown, precisionPanel(shown)),
      shown.roc && withProvenance(shown, rocPanel(shown, shown.roc)),
      withProvenance(shown, costPanel(shown)),
      (isInStep || !isVoting) && calibrationPanel(shown, false),
      isVoting && calibrationPanel(shown, true),
    ].filter((panel) => !!panel);
  },
});

/** @param {View} view */
const calibrationId = ({ result }) =>
  (result.classes?.calibrations.length ?? 0) > 1 ? "voting" : "calibration";
