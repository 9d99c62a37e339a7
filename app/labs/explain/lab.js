/** Why did it predict that? */

import { spec } from "#generated/labs/explain.js";
import { dataControls } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { modelControls } from "../kit/model.js";
import { casePanel } from "./case.js";
import { curvesPanel } from "./curves.js";
import { decisionPanels } from "./decision.js";
import styles from "./styles.css";
import { swarmPanel } from "./swarm.js";
import { waterfallPanel } from "./waterfall.js";

const EVERYTHING = {
  areas: ["case reasons waterfall", "case change waterfall", "tree swarm curves"],
  columns: "10fr 10fr 11fr",
  rows: "7fr 4fr 10fr",
};

/** In a step, the words are on the left of the pictures. */
const WORDS_AND_PICTURES = {
  areas: ["case", "reasons", "change"].map((id) => `${id} tree swarm curves waterfall`),
  columns: "2fr 3fr 3fr 3fr 3fr",
  rows: "11fr 8fr 5fr",
};

const SIDE_BY_SIDE = {
  areas: ["reasons waterfall", "tree waterfall"],
  columns: "1fr 1fr",
  rows: "1fr 2fr",
};

export const lab = defineLab(spec, {
  styles,
  controls: { ...dataControls, ...modelControls },
  actions: (view) => view.newRowsButton(),
  layout: ({ showsEverything, settings: { step } }) => {
    if (showsEverything) return EVERYTHING;
    const { show } = spec.steps[step - 1];
    return show.includes("tree") && show.includes("waterfall") ? SIDE_BY_SIDE : WORDS_AND_PICTURES;
  },
  panels: (view) => [
    casePanel(view),
    ...decisionPanels(view),
    waterfallPanel(view),
    swarmPanel(view),
    curvesPanel(view),
  ],
});
