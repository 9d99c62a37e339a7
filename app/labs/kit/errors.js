/** How the labs name and write a model's error. */

/** @typedef {Pick<import("./lab.js").View<any, any, any>, "dataset" | "settings">} View */

/**
 * Return the name of a loss, with its unit if the response is a date.
 * @param {View} view
 * @param {string} name
 */
export const withUnit = (view, name) => (view.dataset.isDate ? `${name} (${dayUnit(view)})` : name);

/** @param {View} view */
const dayUnit = ({ settings }) => (settings.loss === "absolute_error" ? "days" : "days²");

/** Return the name of the error: squared, unless the lab's `loss` says otherwise. @param {View} view */
export function errorName(view) {
  if (view.dataset.isClasses) return "Error rate";
  const isAbsolute = view.settings.loss === "absolute_error";
  return withUnit(view, isAbsolute ? "Mean absolute error" : "Mean squared error");
}
