/** How does a tree grow? */

import { spec } from "#generated/labs/grow.js";
import { dataControls } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { actions, MAX_SPLITS } from "./moves.js";
import { panels } from "./panels.js";
import styles from "./styles.css";

const EVERYTHING = {
  areas: ["partition tree race", "partition contest contest"],
  columns: "41fr 51fr 24fr",
  rows: "1fr 1fr",
};
const WITH_GROUPINGS = {
  areas: ["partition tree groups", "partition contest groupings"],
  columns: "39fr 51fr 28fr",
  rows: "2fr 3fr",
};
const STEP = {
  areas: ["partition tree tree", "partition race contest"],
  columns: "2fr 1fr 1fr",
  rows: "1fr 1fr",
};
const STEP_ON_GROUPINGS = {
  areas: ["groups groupings", "groups tree"],
  columns: "1fr 1fr",
  rows: "1fr 1fr",
};

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    splits: { place: "bar", stops: [...Array(11).keys(), 12, 15, 20, 30, 50, MAX_SPLITS] },
    depth: { place: "bar" },
    min_leaf: { place: "bar" },
    min_split: {},
    min_gain: { format: (value) => `${value}%` },
    row: { isTyped: true },
    tool: {},
    groupings: {},
  },
  styles,
  actions,
  layout({ settings, showsEverything }) {
    if (!showsEverything) return settings.groupings ? STEP_ON_GROUPINGS : STEP;
    return settings.groupings ? WITH_GROUPINGS : EVERYTHING;
  },
  panels,
});
