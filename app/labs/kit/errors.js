/** How the labs name and write a model's error. */

import { format } from "d3-format";
import { number, percent } from "../../widgets/format.js";

/** @typedef {Pick<import("./lab.js").View<any, any, any>, "dataset" | "settings">} View */

/**
 * Return the name of a loss, with its unit if the response is a date.
 * @param {View} view
 * @param {string} name
 */
export const withUnit = (view, name) => (view.dataset.isDate ? `${name} (${dayUnit(view)})` : name);

/** @param {View} view */
const dayUnit = ({ settings }) => (settings.loss === "absolute_error" ? "days" : "days²");

/**
 * Return how an axis and a sentence write some errors. Shares are percentages, as in the score.
 * @param {string} title
 * @param {boolean} isShare
 */
export const errorFormat = (title, isShare) => ({
  /** @type {{ title: string, format?: (value: number) => string }} */
  axis: isShare ? { title, format: format("~%") } : { title },
  /** @param {number | null} error */
  text: (error, digits = 3) =>
    error === null ? "–" : isShare ? percent(error, 1) : number(error, digits),
});

/**
 * Return the format of the error rate, or of the error: squared, unless the lab's `loss` is another.
 * @param {View} view
 */
export function errorOf(view) {
  if (view.dataset.isClasses) return errorFormat("Error rate", true);
  const isAbsolute = view.settings.loss === "absolute_error";
  const name = isAbsolute ? "Mean absolute error" : "Mean squared error";
  return errorFormat(withUnit(view, name), false);
}
