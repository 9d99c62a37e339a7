/** The labs, in the order of the course. Each is fetched when it is first opened. */

/** @type {[id: string, title: string, group: string, load: () => Promise<{ lab: import("./kit/lab.js").Lab<any, any> }>][]} */
const LIST = [
  ["split", "One split", "One tree", () => import("./split.js")],
  ["grow", "Grow a tree", "One tree", () => import("./grow.js")],
  ["impurity", "Impurity", "One tree", () => import("./impurity.js")],
  ["prune", "Prune and resample", "One tree", () => import("./prune.js")],
  ["stability", "Stability", "One tree", () => import("./stability.js")],
  ["shapes", "Trees and lines", "One tree", () => import("./shapes.js")],
  ["forest", "Bagging and forests", "Many trees", () => import("./forest.js")],
  ["variance", "The variance floor", "Many trees", () => import("./variance.js")],
  ["boost", "Boosting", "Many trees", () => import("./boost.js")],
  ["compare", "Compare methods", "Many trees", () => import("./compare.js")],
  ["importance", "Importance", "Many trees", () => import("./importance.js")],
  ["claims", "Claims, checked", "Test yourself", () => import("./claims.js")],
];

export const LABS = LIST.map(([id, title, group, load]) => ({ id, title, group, load }));

export const LANDING = "prune";
