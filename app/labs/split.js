/** Where should the first cut go? */

import { html, nothing } from "lit";
import { dataSettings, isNumbers, isSimulated, planeSettings } from "./kit/data.js";
import { editSettings } from "./kit/edits.js";
import { choice, optionalNumber } from "./kit/settings.js";
import { panels } from "./split/panels.js";
import { read } from "./split/reading.js";
import { NEAR_TIE, steps } from "./split/steps.js";
import styles from "./split/styles.css";

const { holdout, ...data } = dataSettings({ initial: "ten-points" });

const settings = {
  ...data,
  seed: { ...data.seed, when: isSimulated },
  x: { ...planeSettings.x, label: "Predictor" },
  loss: choice({
    label: "Score by",
    options: { squared_error: "Squared error", absolute_error: "Absolute error" },
    initial: "squared_error",
    place: "bar",
    when: isNumbers,
  }),
  choose: choice({
    label: "Cut",
    about: "Which cut to show",
    options: { none: "None", hand: "My own", best: "The best" },
    initial: "hand",
    place: "bar",
    viewOnly: true,
  }),
  cut: optionalNumber({
    label: "Threshold",
    about: "Where the cut made by hand is",
    min: -1e300,
    max: 1e300,
    step: 0.5,
    blank: "near the left",
    place: "none",
    viewOnly: true,
    resetBy: ["data", "x", "seed", "rows"],
  }),
  edits: editSettings.edits,
  tool: editSettings.tool,
};

/**
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./kit/lab.js").View<Settings, import("./split/reading.js").Result>} View
 */

/** @param {View} view */
function showNearTie({ settings, set }) {
  // Naming a data set makes it the student's choice, which would follow them into the next lab.
  const { data, ...rest } = NEAR_TIE;
  set(settings.data === data ? rest : NEAR_TIE);
}

/** @param {View} view */
function emptySide(view) {
  if (!read(view).isOutside) return nothing;
  return html`<p class="notice" role="status">A cut at ${view.settings.cut} leaves one side empty, so it
    splits nothing. The nearest real cut is shown.</p>`;
}

/** @type {import("./kit/lab.js").Lab<Settings, import("./split/reading.js").Result>} */
export const lab = {
  question: "Where should the first cut go?",
  styles,
  settings,
  steps,
  actions: (view) => html`
    <button title="Ten points whose two best cuts score almost the same" @click=${() => showNearTie(view)}>
      Near-tie</button>
    <button class="primary" ?disabled=${!view.result.cuts} @click=${() => view.set({ choose: "best" })}>Best cut</button>`,
  alert: emptySide,
  layout: {
    areas: ["data tree", "data table", "scores table"],
    columns: "3fr 2fr",
    rows: "19fr 7fr 18fr",
  },
  panels,
};
