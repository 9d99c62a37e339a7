/** What does averaging buy? */

import { nothing } from "lit";
import { spec } from "#generated/labs/forest.js";
import { dataControls, datasetOf } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { pinButton } from "../kit/pins.js";
import { errorsPanel, pinsPanel, predictionsPanel, rootsPanel, sweepPanel } from "./charts.js";
import { averagePanel, galleryPanel, oobTreesPanel, openedPanels } from "./trees.js";

const AREAS = {
  average: ["plane gallery gallery", "plane errors errors"],
  tree: ["plane gallery gallery", "plane tree tree"],
  point: ["plane gallery votes", "plane errors errors"],
  predictors: ["plane roots sweep", "plane errors errors"],
};

/** @import { Settings, View } from "#generated/labs/forest.js" */

/** @param {Settings} settings */
const pinName = ({ m }) => `${m ?? "all"}`;

/** @param {View} view */
const showsPins = ({ settings: { look }, result }) =>
  look === "predictors" || (look !== "tree" && result.pins.length > 0);

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    m: {
      place: "bar",
      stops: [...Array.from({ length: 20 }, (_, i) => i + 1), 32, 50, 100, 200, 316, 500, 1000],
      limit(values) {
        const { predictors } = datasetOf(values);
        return (values.m ?? 0) >= predictors ? predictors : predictors - 1; // the blank stands for the last
      },
      when: (values) => datasetOf(values).predictors > 1 || values.m !== null,
    },
    depth: { place: "bar" },
    look: { place: "bar" },
    size: { stops: [1, 5, 10, 25, 50, 100, 200, 300, 500] },
    row: { isTyped: true },
  },
  actions: (view) => (view.settings.look === "tree" ? nothing : pinButton(view, pinName)),
  layout(view) {
    const [above, below] = AREAS[view.settings.look];
    const areas = [above, showsPins(view) ? "plane errors pins" : below];
    return {
      areas,
      columns: showsPins(view) ? "13fr 12fr 13fr" : "16fr 10fr 12fr",
      rows: "1fr 1fr",
    };
  },
  panels(view) {
    if (view.result.opened) {
      const [plane, tree] = openedPanels(view, view.result.opened);
      return [plane, galleryPanel(view), tree];
    }
    const { look } = view.settings;
    const between =
      look === "predictors"
        ? [rootsPanel, sweepPanel]
        : look === "point"
          ? [oobTreesPanel, predictionsPanel]
          : [galleryPanel];
    const last = showsPins(view) ? [errorsPanel, pinsPanel] : [errorsPanel];
    return [averagePanel, ...between, ...last].map((panel) => panel(view));
  },
});
