/** The model picker: the controls of `ModelSettings`. */

import { datasetOf, isClasses, TABLE_KEYS } from "./data.js";
import { spell } from "./settings.js";

/**
 * @import { ModelSettings } from "#generated/kit.js"
 * @import { Control, Values } from "./settings.js"
 */

/**
 * @param {...string} kinds
 * @returns {(values: Values) => boolean}
 */
const isOneOf =
  (...kinds) =>
  ({ model }) =>
    kinds.includes(model);

const isTree = isOneOf("tree");
const isBagged = isOneOf("bagging", "forest");
const isBoosted = isOneOf("boosting", "histogram");

/** @type {{ [Key in keyof ModelSettings]?: Control<Values> }} */
export const modelControls = {
  model: { place: "bar" },
  size: {
    stops: [1, 2, 5, 10, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000],
    when: (values) => !isTree(values),
  },
  depth: { stops: [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20] },
  leaf: { stops: [1, 2, 3, 5, 10, 20, 50, 100, 200, 500] },
  m: { limit: (values) => datasetOf(values).predictors, when: isOneOf("forest") },
  rate: { stops: [0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1], when: isBoosted },
  prune: { when: (values) => isTree(values) && values.leaves === null },
  leaves: { stops: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 50, 100], when: isTree },
  criterion: { when: (values) => isClasses(values) && !isBoosted(values) },
  balanced: { when: isClasses },
  voting: { when: (values) => isClasses(values) && isBagged(values) },
};

export const MODEL_KEYS = Object.keys(modelControls);

/**
 * Return the keys of a link that takes the data, test rows and model on screen into another lab.
 * @param {string} lab
 * @param {Values} values
 */
export function keysWithModel(lab, values) {
  const rows = ["seed", "rows", "noise", "holdout", "train", "copies"];
  const keys = [...TABLE_KEYS, ...rows, ...MODEL_KEYS];
  const given = keys.filter((key) => key in values).map((key) => [key, spell(values[key])]);
  return `${new URLSearchParams([["lab", lab], ...given])}`;
}
