/** The tables that labs can use, and the controls that choose one. */

import catalogue from "#generated/catalogue.json";

/**
 * @import { DatasetEntry, PlaneSettings } from "#generated/kit.js"
 * @import { Values } from "./settings.js"
 * @typedef {{ [Key in keyof PlaneSettings]?: import("./settings.js").Control<Values> }} Controls
 */

export const DATASETS = catalogue;

/** The entries of tables that are not bundled, by `tableKey`. @type {Map<string, DatasetEntry>} */
export const LOADED_TABLES = new Map();

/** What a table is like until the Data panel changes it. */
export const UNPREPARED = { columns: "", log: false, above: null };

/** The keys that say which table is meant, how its file is read, and what is to be predicted. */
export const TABLE_KEYS = ["data", "target", "task", "file", "read", ...Object.keys(UNPREPARED)];

/** @param {Values} values */
export const tableKey = ({ data, target, task, columns, read, log, above }) =>
  [data, ...(data === "own" ? [read] : [target, task]), columns, !!log, above].join("\n");

/** @param {Values} values */
export const bundledEntry = ({ data }) => DATASETS.find(({ id }) => id === data);

/** Return whether some values mean a bundled data set, just as it comes. @param {Values} values */
export const isBundled = (values) =>
  !!bundledEntry(values) && !values.columns && !values.log && (values.above ?? null) === null;

/** @param {Values} values */
export const datasetOf = (values) =>
  (isBundled(values) ? undefined : LOADED_TABLES.get(tableKey(values))) ??
  bundledEntry(values) ??
  DATASETS[0];

/** @param {Values} values */
export const isClasses = (values) => datasetOf(values).isClasses;
/** @param {Values} values */
export const isNumbers = (values) => !isClasses(values);
/** @param {Values} values */
export const isSimulated = (values) => datasetOf(values).isSimulated;

/** @type {Controls} */
export const dataControls = {
  data: { place: "bar" },
  seed: { isTyped: true },
  rows: {
    stops: [10, 20, 30, 50, 80, 100, 150, 200, 300, 400, 600, 1000, 2000],
    usual: (values) => datasetOf(values).rows,
    when: isSimulated,
  },
  noise: { format: (value) => `× ${value}`, when: isSimulated },
  holdout: {
    format: (value) => `${value}%`,
    when: (values) => !isSimulated(values) && !values.train,
  },
  copies: { when: (values) => !!datasetOf(values).repeats },
};

/**
 * Return a sentence on a table's identical rows. Bundled data need none until a switch is moved.
 * @param {Values} values
 */
export function repeatsNote(values) {
  const entry = datasetOf(values);
  const isUsual = values.copies === "auto" && DATASETS.some((each) => each === entry);
  return isUsual ? undefined : entry.repeats?.[values.copies];
}

/** @type {Controls} */
export const planeControls = {
  row: { isTyped: true, when: (values) => datasetOf(values).predictors > 2 },
};
