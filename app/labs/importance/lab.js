/** Which predictors matter? */

import { spec } from "#generated/labs/importance.js";
import { dataControls } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { panels } from "./panels.js";

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    decoy: { place: "bar" },
    copy: { place: "bar" },
    scored: { place: "bar" },
    size: { stops: [1, 10, 25, 50, 100, 200, 300] },
  },
  layout: {
    areas: ["impurity permutation dependence", "impurity permutation tree"],
    columns: "10fr 10fr 14fr",
    rows: "1fr 1fr",
  },
  panels,
});
