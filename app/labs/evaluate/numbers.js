/** A model of a number: its test rows, and the way from there to two classes. */

import { html } from "lit";
import { cellOf, extent } from "../../widgets/axes.js";
import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { number } from "../../widgets/format.js";
import { curve, dots } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { keysWithModel } from "../kit/model.js";

/** @import { Numbers, View } from "#generated/labs/evaluate.js" */

/**
 * @param {View} view
 * @param {Numbers} numbers
 * @returns {import("../kit/lab.js").Panel}
 */
export function fitPanel(view, { observed, predicted, error, guessingError, cuts, cutKeys }) {
  const { response, unit } = view.result.scene;
  const axis = { domain: extent([observed, predicted, cuts]), isDate: response.isDate };
  const index = view.ui.cut ?? Math.floor(cuts.length / 2);
  const above = cutKeys[index];
  const asInFile = view.settings.log ? ", unlogged" : ", as in the file";
  const unitOfCut = above === cuts[index] ? "" : asInFile;
  const interval = Number.isNaN(error.low)
    ? ""
    : ` (${number(error.low)} to ${number(error.high)})`;
  const score = `Mean squared error ${number(error.value)}${interval}; guessing the mean, ${number(guessingError)}.`;
  const place = `&step=${view.settings.step}&all=${Number(view.settings.all)}`;
  const onward = cuts.length
    ? view.link(
        `Predict whether it is above ${above}${unitOfCut}`,
        keysWithModel("evaluate", { ...view.settings, log: false, above }) + place,
      )
    : view.link("Try the caravan customers", `lab=evaluate&data=caravan${place}`);
  return {
    id: "fit",
    title: view.result.tree ? "Predicted against observed" : view.result.name,
    tab: "Fit",
    note: `Each dot: a test ${unit}`,
    body: html`<p class="note">${score}</p>
      <p class="onward">A threshold needs classes, and this response is a number. ${onward}</p>`,
    figure: plot({
      description: `Predicted against observed, for the test rows. ${score}`,
      keys: cuts.length ? CURSOR_KEYS : undefined,
      x: { ...axis, title: `Observed ${response.title}` },
      y: { ...axis, title: "Predicted" },
      margins: { top: 26 },
      table: () => ({
        head: ["Observed", "Predicted"],
        rows: Array.from(observed, (value, i) =>
          [value, predicted[i]].map((each) => cellOf(axis, each)),
        ),
      }),
      marks: [
        curve({
          x: axis.domain,
          y: axis.domain,
          color: "train",
          label: "Exact",
          dash: [5, 4],
          width: 1.2,
        }),
        dots({ x: observed, y: predicted, fill: "series-0", alpha: 0.6, radius: 3 }),
        cuts.length > 0 &&
          cursor({
            stops: cuts,
            index,
            label: `Cut at ${above}`,
            onMove: (cut) => view.setUi({ cut }),
          }),
      ],
    }),
  };
}
