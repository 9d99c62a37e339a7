/** How the labs name and write a model's error. */

import { number, percent } from "../../widgets/format.js";

/** @typedef {import("./lab.js").View<any, any>} View */

/** Return the name of the error: squared, unless the lab's `loss` says otherwise. @param {View} view */
export function errorName({ dataset, settings }) {
  if (dataset.isClasses) return "Error rate";
  return settings.loss === "absolute_error" ? "Mean absolute error" : "Mean squared error";
}

/** Return an error as a percentage or a number. @param {View} view @param {number | null} error */
export function errorText({ dataset }, error, digits = 3) {
  if (error === null) return "–";
  return dataset.isClasses ? percent(error, 1) : number(error, digits);
}
