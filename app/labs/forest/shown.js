/** The trees that are averaged on screen. */

import { count } from "../../widgets/format.js";
import { select } from "../kit/selectors.js";

/** @import { View } from "#generated/labs/forest.js" */

/** @param {View} view */
export const treesShown = ({ result, settings }) => select(result.last, settings) + 1;

/**
 * Return the numbers, from 0, of those that left out the picked row.
 * @param {View} view
 */
export const oobTrees = (view) =>
  [...Array(treesShown(view)).keys()].filter((tree) => !view.result.point.copies[tree]);

/** @param {View} view */
export const pickedRowText = ({ facts }) =>
  facts.row_prediction === null
    ? `Row ${facts.row} is in every bag so far, so it has no out-of-bag prediction.`
    : `Row ${facts.row} was left out by ${facts.row_oob_trees} of ${count(facts.trees, "tree")}. Their average is ${facts.row_prediction}; the observed value is ${facts.row_response}.`;
