/** Which settings should I use? */

import { spec } from "#generated/labs/tune.js";
import { dataControls, isSimulated, planeControls } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { metricControl } from "../kit/metrics.js";
import { modelControls } from "../kit/model.js";
import { actions, testPanel } from "./commit.js";
import { biasPanel, pricesPanel, repeatsPanel } from "./experiments.js";
import { fitPanel, fittedTreePanel } from "./fits.js";
import { searchPanel } from "./search.js";
import styles from "./styles.css";

/**
 * @import { View } from "#generated/labs/tune.js"
 * @import { Control, Values } from "../kit/settings.js"
 */

/** @param {string} key */
const optionsOf = (key) =>
  /** @type {import("../kit/settings.js").Choice} */ (spec.declarations[key]).options;

/** Return the settings that the present kind of model has, by key. @param {Values} values */
const tunable = (values) =>
  Object.fromEntries(
    Object.entries(optionsOf("vary")).filter(
      ([key]) => Object(modelControls)[key].when?.(values) !== false,
    ),
  );

/** @param {Values} values */
const isSearching = ({ show }) => show !== "stopping";

/** The model picker, less what the search sets or has no use for. @type {typeof modelControls} */
const fixedControls = Object.fromEntries(
  Object.entries(modelControls).map(([key, control]) => {
    /** @type {Control<Values>["when"]} */
    const when = (values) =>
      isSearching(values) &&
      !["prune", values.vary, values.also].includes(key) &&
      control.when?.(values) !== false;
    return [key, { ...control, when }];
  }),
);

/** @param {View} view */
function layout({ settings: { show, model } }) {
  if (show === "stopping")
    return { areas: ["stopped pruned", "prices prices"], columns: "1fr 1fr", rows: "5fr 4fr" };
  if (show === "repeats")
    return { areas: ["search repeats", "search test"], columns: "1fr 1fr", rows: "1fr 1fr" };
  if (show === "bias")
    return { areas: ["bias fit", "search test"], columns: "1fr 1fr", rows: "1fr 1fr" };
  const areas = model === "tree" ? ["search fit", "test tree"] : ["search fit", "search test"];
  return { areas, columns: "1fr 1fr", rows: "6fr 5fr" };
}

/** @param {View} view */
function panels(view) {
  const { fit, stopping } = view.result;
  if (stopping) {
    const [stopped, pruned] = stopping.fits;
    return [
      pricesPanel(view, stopping),
      fitPanel(view, stopped, { id: "stopped", tab: "Stopped" }),
      fitPanel(view, pruned, { id: "pruned", tab: "Pruned" }),
    ];
  }
  const { show } = view.settings;
  return [
    ...(show === "bias" ? [biasPanel(view)] : []),
    searchPanel(view),
    show === "repeats" ? repeatsPanel(view) : fitPanel(view, fit, { id: "fit", tab: "Model" }),
    ...(show === "search" && fit?.tree ? [fittedTreePanel(view, fit.tree)] : []),
    testPanel(view),
  ];
}

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    model: fixedControls.model,
    vary: { place: "bar", offers: tunable, when: isSearching },
    also: {
      place: "bar",
      offers: (values) => {
        const { [values.vary]: _, ...others } = tunable(values);
        return { none: optionsOf("also").none, ...others };
      },
      when: isSearching,
    },
    ...fixedControls,
    metric: metricControl,
    show: {
      offers: (values) => {
        const { bias, ...others } = optionsOf("show");
        return isSimulated(values) || values.show === "bias" ? optionsOf("show") : others;
      },
    },
    samples: {
      stops: [5, 10, 20, 50, 100],
      when: ({ show }) => ["repeats", "bias"].includes(show),
    },
    ...planeControls,
  },
  actions,
  layout,
  panels,
  styles,
});
