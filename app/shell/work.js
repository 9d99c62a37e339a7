/** What a student has made in a lab, such as a tree or moved points. */

import { defaultsOf } from "./link.js";

/**
 * Return the keys that hold something that the student made, and the step did not.
 * @param {import("./link.js").Lab} lab
 * @param {import("../labs/kit/settings.js").Values} values
 */
export function workOf(lab, values) {
  const given = [
    defaultsOf(lab, values.step),
    ...(lab.steps[values.step - 1]?.questions ?? []).map(({ sets }) => sets),
  ];
  return Object.keys(lab.settings).filter(
    (key) =>
      lab.settings[key].made && values[key] && given.every((each) => values[key] !== each[key]),
  );
}
