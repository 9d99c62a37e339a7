/** Which method wins? */

import { html } from "lit";
import { spec } from "#generated/labs/compare.js";
import { count, whole } from "../../widgets/format.js";
import { dataControls, isSimulated } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { metricControl } from "../kit/metrics.js";
import { modelControls } from "../kit/model.js";
import { jobsPanel } from "./jobs.js";
import { barsPanel, curvesPanel, dataPanel, tablePanel } from "./panels.js";
import styles from "./styles.css";

const WHOLE = { areas: ["table curves", "table bars"], columns: "1fr 1fr", rows: "1fr 1fr" };
const SIDE_BY_SIDE = { areas: ["data table curves bars"], columns: "4fr 6fr 7fr 5fr", rows: "1fr" };
const CLOSING = { ...WHOLE, areas: ["table jobs", "table bars"] };

/** @param {import("#generated/labs/compare.js").View} view */
const isClosing = ({ settings }) => spec.steps[settings.step - 1].show.includes("jobs");

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    samples: { place: "bar", stops: [1, 2, 3, 5, 10, 20] },
    effort: { place: "bar", stops: [5, 10, 20, 50, 100], format: (value) => `${value}% of usual` },
    metric: metricControl,
    full: { when: (values) => !isSimulated(values) },
    ...modelControls,
    model: {},
  },
  actions: ({ facts }) =>
    html`<span class="note">Trained on ${count(facts.n_rows, "row")}, tested on ${whole(facts.n_test_rows)}</span>`,
  layout: (view) => (view.showsEverything ? (isClosing(view) ? CLOSING : WHOLE) : SIDE_BY_SIDE),
  styles,
  panels: (view) => [
    ...(view.showsEverything ? [] : [dataPanel(view)]),
    tablePanel(view),
    barsPanel(view),
    isClosing(view) ? jobsPanel(view) : curvesPanel(view),
  ],
});
