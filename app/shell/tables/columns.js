/**
 * The choice of columns as a link carries it, by place and never by name: "13n_1-4.7" predicts the
 * number (or with c, the class) in column 13 from columns 1 to 4 and 7.
 */

/** @typedef {{ response: string, classes: boolean, predictors: string[] }} Columns */

/**
 * @param {string[]} names all of the file's
 * @param {Columns} columns
 */
export function spellColumns(names, { response, classes, predictors }) {
  const chosen = new Set(predictors);
  /** @type {number[][]} */
  const ranges = [];
  names.forEach((name, i) => {
    const last = ranges.at(-1);
    if (chosen.has(name) && last?.at(-1) === i) last[1] = i + 1;
    else if (chosen.has(name)) ranges.push([i + 1]);
  });
  const spelled = ranges.map((range) => range.join("-")).join(".");
  return `${names.indexOf(response) + 1}${classes ? "c" : "n"}_${spelled}`;
}

/**
 * Return a predictor's name, or that of its copy, with its place instead: "#2".
 * @param {string[]} predictors
 * @param {string} name
 */
export function byPlace(predictors, name) {
  const copied = name.replace(/ copy\**$/, "");
  const original = predictors.includes(name) ? name : copied;
  const place = predictors.indexOf(original) + 1;
  return place ? `#${place}${name.slice(original.length)}` : name;
}

/**
 * Undo `byPlace`.
 * @param {string[]} predictors
 * @param {string} text
 */
export const byName = (predictors, text) =>
  text.replace(/^#(\d+)/, (whole, place) => predictors[place - 1] ?? whole);
