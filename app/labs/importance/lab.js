/** Which predictors matter? */

import { spec } from "#generated/labs/importance.js";
import { dataControls, isClasses } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { modelControls } from "../kit/model.js";
import { panels } from "./panels.js";

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    ...modelControls,
    decoy: { place: "bar" },
    copy: {},
    scored: { when: ({ model }) => model === "forest" || model === "bagging" },
    metric: { place: "bar", when: isClasses },
  },
  layout: {
    areas: ["impurity permutation dependence", "impurity permutation tree"],
    columns: "10fr 10fr 14fr",
    rows: "1fr 1fr",
  },
  panels,
});
