/** Which panels the forest lab shows, for each thing that a student can look at. */

import { errorsPanel, rootsPanel, sweepPanel, votesPanel } from "./charts.js";
import { averagePanel, galleryPanel, openedPanels, strangersPanel } from "./trees.js";

/** @import { View } from "../forest.js" */

const AREAS = {
  average: ["plane gallery gallery", "plane errors errors"],
  tree: ["plane gallery gallery", "plane tree tree"],
  point: ["plane gallery votes", "plane errors errors"],
  predictors: ["plane roots sweep", "plane errors errors"],
};

/** @param {View} view @returns {import("../kit/lab.js").Layout} */
export const layoutOf = ({ settings }) => ({
  areas: AREAS[settings.look],
  columns: "16fr 10fr 12fr",
  rows: "1fr 1fr",
});

/** @param {View} view @returns {import("../kit/lab.js").Panel[]} */
export function panels(view) {
  const { opened } = view.result;
  if (opened) {
    const [plane, tree] = openedPanels(view, opened);
    return [plane, galleryPanel(view), tree];
  }
  const { look } = view.settings;
  if (look === "predictors")
    return [averagePanel(view), rootsPanel(view), sweepPanel(view), errorsPanel(view)];
  if (look === "point")
    return [averagePanel(view), strangersPanel(view), votesPanel(view), errorsPanel(view)];
  return [averagePanel(view), galleryPanel(view), errorsPanel(view)];
}
