/** The choice of metric: see metrics.py. */

import { isClasses } from "./data.js";
import { errorFormat, withUnit } from "./errors.js";

/**
 * @import { View } from "./errors.js"
 * @import { Control, Values } from "./settings.js"
 */

/** @type {Record<string, string>} */
const FOR_NUMBERS = { error: "Mean squared error", absolute: "Mean absolute error" };

/** @type {Record<string, string>} */
const FOR_CLASSES = {
  error: "Error rate",
  balanced: "Balanced error",
  log_loss: "Log loss",
  auc: "1 − AUC",
};

/** @param {Values} values */
const offered = (values) => (isClasses(values) ? FOR_CLASSES : FOR_NUMBERS);

/** @type {Control<Values>} */
export const metricControl = { offers: offered };

/**
 * Return the name of the metric in use, and how its errors are written.
 * @param {View} view
 */
export function metricOf(view) {
  const { settings, dataset } = view;
  const key = settings.metric in offered(settings) ? settings.metric : "error";
  const isShare = dataset.isClasses && key !== "log_loss";
  const name = offered(settings)[key];
  const title = withUnit({ dataset, settings: { loss: `${key}_error` } }, name);
  return { key, title, isShare, ...errorFormat(title, isShare) };
}
