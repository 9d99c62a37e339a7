/** The labs, in the order of the course. Each is fetched when it is first opened. */

const LIST = [
  ["start", "Start here", "Start here"],
  ["split", "One split", "One tree"],
  ["grow", "Grow a tree", "One tree"],
  ["impurity", "Impurity", "One tree"],
  ["prune", "Prune and resample", "One tree"],
  ["stability", "Stability", "One tree"],
  ["shapes", "Trees and lines", "One tree"],
  ["forest", "Bagging and forests", "Many trees"],
  ["variance", "The variance floor", "Many trees"],
  ["boost", "Boosting", "Many trees"],
  ["compare", "Compare methods", "Many trees"],
  ["importance", "Importance", "Many trees"],
  ["tune", "Tune", "Real problems"],
  ["evaluate", "Evaluate", "Real problems"],
  ["explain", "Explain", "Real problems"],
  ["code", "Write it yourself", "Do it yourself"],
  ["claims", "Claims, checked", "Test yourself"],
];

export const LABS = LIST.map(([id, title, group]) => ({ id, title, group }));

/**
 * @param {string} id one of those above
 * @returns {Promise<import("./kit/lab.js").Lab>}
 */
export const loadLab = async (id) => (await import(`./${id}/lab.js`)).lab;
