/** How big should the tree be? */

import { html, nothing } from "lit";
import { spec } from "#generated/labs/prune.js";
import { badge, mismatch } from "../kit/badge.js";
import { dataControls, isClasses, isNumbers, planeControls } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { panels } from "./panels.js";

/**
 * On a phone, a step's own control takes the place of the badge.
 * @param {import("#generated/labs/prune.js").View} view
 */
const hasFullRow = ({ size, settings }) =>
  size === "phone" && (spec.steps[settings.step - 1].controls?.length ?? 0) > 1;

export const lab = defineLab(spec, {
  controls: {
    ...dataControls,
    min_leaf: { place: "bar" },
    choose: { place: "bar" },
    cost: {},
    folds: {},
    loss: { when: isNumbers },
    impurity: { when: isClasses },
    prune_by: { when: isClasses },
    ...planeControls,
  },
  actions: (view) => html`${hasFullRow(view) ? nothing : badge(view)}
    <button class="primary" @click=${() => view.set((now) => ({ resample: (now.resample % 999999) + 1 }))}>
      Bootstrap resample</button>
    <button ?disabled=${!view.settings.resample} ?hidden=${!view.settings.resample && view.size === "phone"}
      @click=${() => view.set({ resample: 0 })}>Original data</button>`,
  alert: mismatch,
  layout: ({ settings }) => ({
    areas: ["partition tree", settings.cost ? "cost path" : "partition path"],
    columns: "17fr 20fr",
    rows: settings.cost ? "1fr 1fr" : "3fr 2fr",
  }),
  panels,
});
