/** The three measures and the two splits, as the impurity lab names and draws them. */

import { fixed } from "../../widgets/format.js";

export const MEASURES = [
  { id: "error", name: "Error rate", top: 0.5, formula: "the smaller of p and 1 − p" },
  { id: "gini", name: "Gini", top: 0.5, formula: "2 p (1 − p)" },
  { id: "entropy", name: "Entropy", top: 1, formula: "−p log₂ p − (1 − p) log₂ (1 − p)" },
];

export const SPLITS = [
  { id: "first", name: "Split 1", color: "series-4", kind: 2 },
  { id: "second", name: "Split 2", color: "series-2", dash: [6, 4], kind: 3 },
];

/** @param {number} impurity */
export const written = (impurity) => fixed(impurity, 3);
