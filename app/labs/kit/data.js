/** The settings that choose a lab's data and the plane that they are drawn on. */

import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import catalogue from "#generated/catalogue.json";
import { count, plural } from "../../widgets/format.js";
import { choice, number, optionalNumber, text } from "./settings.js";

/**
 * @import { Setting, Values } from "./settings.js"
 *
 * @typedef {object} DatasetEntry
 * @property {string} id @property {string} title @property {string} about @property {string} credit
 * @property {boolean} isClasses @property {boolean} isSimulated @property {boolean} hasCategories
 * @property {boolean} isDate whether the response is a date, held as days since 1970
 * @property {number} rows @property {number} predictors
 * @property {string[]} notes on the guesses that nobody has previewed
 * @property {Record<string, string> | null} repeats a note on identical rows, for each `copies`
 * @property {number[][]} thumbnail x, y and shade from 0 to 99, or x, y and class
 */

export const DATASETS = catalogue;

/** The entries of tables that are not bundled, by `tableKey`. @type {Map<string, DatasetEntry>} */
export const LOADED_TABLES = new Map();

/** The keys that say which table is meant, and how its file is read. */
export const TABLE_KEYS = ["data", "target", "task", "file", "columns", "read"];

/** @param {Values} values */
export const tableKey = ({ data, target, task, columns, read }) =>
  (data === "own" ? [data, columns, read] : [data, target, task]).join("\n");

/** @param {Values} values */
export const isBundled = ({ data }) => DATASETS.some(({ id }) => id === data);

/** @param {Values} values */
export const datasetOf = (values) =>
  DATASETS.find(({ id }) => id === values.data) ??
  LOADED_TABLES.get(tableKey(values)) ??
  DATASETS[0];

/** @param {Values} values */
export const isClasses = (values) => datasetOf(values).isClasses;
/** @param {Values} values */
export const isNumbers = (values) => !isClasses(values);
/** @param {Values} values */
export const isSimulated = (values) => datasetOf(values).isSimulated;

/** What `study_of` reads. @param {{ initial: string, accepts?: (entry: DatasetEntry) => boolean, holdout?: number }} options */
export function dataSettings({ initial, accepts = () => true, holdout = 0 }) {
  const ids = () => DATASETS.filter(accepts).map(({ id }) => id);
  return {
    data: /** @type {Setting<string>} */ ({
      kind: "dataset",
      label: "Data set",
      place: "bar",
      initial,
      accepts,
      range: `one of ${ids().join(", ")}; own; or the path of a file on the site`,
      parse: (given) =>
        given === "own" || /\.\w+$/.test(given) ? given : ids().find((id) => id === given),
    }),
    seed: number({ label: "Seed", initial: 1, min: 0, max: 999999, isTyped: true }),
    rows: optionalNumber({
      label: "Rows",
      min: 1,
      max: 2000,
      stops: [10, 20, 30, 50, 80, 100, 150, 200, 300, 400, 600, 1000, 2000],
      blank: "usual",
      usual: (values) => datasetOf(values).rows,
      when: isSimulated,
      resetBy: ["data"],
    }),
    noise: number({
      label: "Noise",
      about: "A multiple of the data set's usual noise",
      initial: 1,
      min: 0,
      max: 4,
      step: 0.25,
      format: (value) => `× ${value}`,
      when: isSimulated,
    }),
    holdout: number({
      label: "Held out for testing",
      initial: holdout,
      min: 0,
      max: 50,
      step: 5,
      format: (value) => `${value}%`,
      when: (values) => !isSimulated(values),
    }),
    copies: choice({
      label: "Identical rows are",
      about: "Copies of a row stay together in folds, bags and the hold-out",
      options: { auto: "as they seem", yes: "copies", no: "separate cases" },
      initial: "auto",
      when: (values) => !!datasetOf(values).repeats,
      resetBy: ["data"],
    }),
  };
}

/**
 * Return what was decided about a user's table. Bundled data need no word until a switch is moved.
 * @param {Values} values
 */
export function tableNotes(values) {
  const entry = datasetOf(values);
  const isUsual = values.copies === "auto" && DATASETS.some((each) => each === entry);
  const repeats = isUsual ? undefined : entry.repeats?.[values.copies];
  return repeats ? [...entry.notes, repeats] : entry.notes;
}

/** @param {string} label */
const axis = (label) =>
  text({
    label,
    pattern: /./,
    range: "a predictor's name",
    isColumn: true,
    resetBy: ["data"],
  });

/** What `Plane` reads. */
export const planeSettings = {
  x: axis("Across"),
  y: axis("Up"),
  row: optionalNumber({
    label: "Slice at row",
    about: "The row at whose values the predictors off the axes are held",
    min: 1,
    max: 200000,
    isTyped: true,
    blank: "typical",
    when: (values) => datasetOf(values).predictors > 2,
    resetBy: ["data", "rows", "holdout"],
  }),
};

/**
 * Return the pickers of a plane's axes, and a sentence on what the slice leaves out.
 * @param {import("../../widgets/partition.js").Scene} scene
 * @param {(changes: { x?: string, y?: string }) => void} set
 */
export function sliceControls({ x, y, columns, heldRow, undrawn, unit }, set) {
  const lacking = undrawn ? ` Not drawn: ${count(undrawn, unit)} with a blank on an axis.` : "";
  if (heldRow === null) return lacking ? html`<p class="note">${lacking}</p>` : undefined;
  /** @param {"x" | "y"} key @param {string} label @param {string} name */
  const picker = (key, label, name) => {
    const choose = (/** @type {Event} */ event) => {
      const chosen = /** @type {HTMLSelectElement} */ (event.target).value;
      const [across, up] = [x.name, y.name].map((now) => (now === chosen ? name : now));
      set({ x: across, y: up, [key]: chosen });
    };
    // A thousand options take long to lay out, so a long list waits until it is reached for.
    const fill = (/** @type {unknown} */ select, isReachedFor = false) => {
      if (!(select instanceof HTMLSelectElement)) return;
      const isWhole = isReachedFor || columns.length <= 100 || select.matches(":focus");
      const names = isWhole ? columns : [name];
      if (
        select.length !== names.length ||
        names.some((each, i) => select.options[i].value !== each)
      ) {
        select.replaceChildren(...names.map((each) => new Option(each, each)));
      }
      select.value = name;
    };
    const reach = (/** @type {Event} */ event) => fill(event.currentTarget, true);
    return html`<label class="field"><span>${label}</span>
      <select name=${key} ${ref(fill)} @pointerdown=${reach} @focus=${reach} @change=${choose}></select></label>`;
  };
  return html`<div class="head row">${picker("x", "Across", x.name)}${picker("y", "Up", y.name)}</div>
    <p class="note">A slice: the other ${count(columns.length - 2, "predictor")} as in row
      ${heldRow + 1} (ringed). Click any of the ${plural(unit)} to move it.${lacking || nothing}</p>`;
}
