/** What a student has made in a lab, such as a tree or moved points. */

import { defaultsOf } from "./link.js";

/**
 * @import { Values } from "../labs/kit/settings.js"
 * @typedef {{ names: string[], values: Values }} SetAside what was made, and the values that held it
 */

/**
 * Return the keys that hold something that the student made, and the step did not.
 * @param {import("./link.js").Lab} lab
 * @param {Values} values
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

/**
 * Return the work that is set aside after some changes: what they replace unasked, or else what
 * was set aside before, until the student goes to another step or makes something new.
 * @param {import("./results.js").State} state before them
 * @param {SetAside | null} setAside
 * @param {Values} changes
 * @param {Values} next the values after them
 * @returns {SetAside | null}
 */
export function setAsideAfter({ lab, values }, setAside, changes, next) {
  const isAsked = (/** @type {string} */ key) => key in changes && !("step" in changes);
  const lost = workOf(lab, values).filter((key) => next[key] !== values[key] && !isAsked(key));
  if (lost.length) return { names: lost.map((key) => lab.settings[key].made ?? ""), values };
  const hasMovedOn = Object.keys(changes).some((key) => key === "step" || lab.settings[key]?.made);
  return hasMovedOn ? null : setAside;
}
