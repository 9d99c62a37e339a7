/** Will this loan be repaid? */

import { html, nothing } from "lit";
import { spec } from "#generated/labs/start.js";
import { defineLab } from "../kit/lab.js";
import { mapPanel } from "./map.js";
import { scoresPanel } from "./scores.js";
import { shownOf } from "./shown.js";
import styles from "./styles.css";
import { treePanel } from "./tree.js";

export const lab = defineLab(spec, {
  controls: { crowd: {}, follow: {}, applicants: {}, seed: { isTyped: true } },
  actions: ({ link, size, settings }) =>
    size === "phone" && settings.step > 1
      ? nothing
      : html`<span class="skip">Know trees already? ${link("Prune and resample →", "lab=prune")}</span>`,
  layout: { areas: ["map tree", "scores tree"], columns: "1fr 1fr", rows: "8fr 7fr" },
  panels(view) {
    const shown = shownOf(view);
    const [tree, scores] = [treePanel(view, shown), scoresPanel(view)];
    // On a phone, the flow needs all the height that there is.
    const { flow, crowd, all } = view.settings;
    if (view.size === "phone" && flow && crowd === "training" && !all) return [tree, scores];
    return [mapPanel(view, shown), tree, scores];
  },
  styles,
});
