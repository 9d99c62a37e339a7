/** Would another sample give the same tree? */

import { spec } from "#generated/labs/stability.js";
import { dataControls, planeControls } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { treePanels } from "./panels.js";
import { rootsPanel } from "./roots.js";

const EVERYTHING = {
  areas: ["map roots", "map tree", "gallery gallery"],
  columns: "3fr 5fr",
  rows: "20fr 26fr 13fr",
};
const STEP = { areas: ["map gallery roots tree"], columns: "1fr 1fr 1fr 1fr", rows: "1fr" };

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    size: { place: "bar" },
    resamples: { place: "bar", stops: [10, 20, 50, 100, 200, 500, 1000] },
    map: { place: "bar" },
    min_leaf: {},
    ...planeControls,
  },
  layout: ({ showsEverything }) => (showsEverything ? EVERYTHING : STEP),
  panels: (view) => [rootsPanel(view), ...treePanels(view)],
});
