/** How does a tree grow? */

import { spec } from "#generated/labs/grow.js";
import { dataControls } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { actions, MAX_SPLITS } from "./moves.js";
import { panels } from "./panels.js";
import styles from "./style.css";

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    splits: { place: "bar", stops: [...Array(11).keys(), 12, 15, 20, 30, 50, MAX_SPLITS] },
    depth: { place: "bar" },
    min_leaf: { place: "bar" },
    min_split: {},
    min_gain: { format: (value) => `${value}%` },
    row: { isTyped: true },
  },
  styles,
  actions,
  layout: {
    areas: ["partition tree race", "partition contest contest"],
    columns: "41fr 51fr 24fr",
    rows: "1fr 1fr",
  },
  panels,
});
