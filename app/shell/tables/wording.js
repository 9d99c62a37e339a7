/** What both the Data panel and the dialog for a new file say. */

/** @param {string} name of a predictor */
export const giveawayNote = (name) =>
  `“${name}” alone all but gives the response away. Leave it out unless it would be known before the response is.`;

const HOLDOUTS = [0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50];

/**
 * Return the shares of a table that can be held out, as options.
 * @param {number} present in percent; a link may give one between the usual ones
 */
export const holdoutsWith = (present) =>
  Object.fromEntries([...HOLDOUTS, present].map((n) => [n, n ? `${n}%` : "none"]));
