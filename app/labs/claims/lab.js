/** Twenty claims: commit to an answer, and then see the experiment. */

import { spec } from "#generated/labs/claims.js";
import { defineLab } from "../kit/lab.js";
import { casePanels } from "./evidence.js";
import { actions, listPanel, settingsAt, storageNotice } from "./progress.js";
import { claimPanel } from "./question.js";
import styles from "./styles.css";

export const lab = defineLab(spec, {
  controls: { seed: { place: "bar", isTyped: true } },
  actions,
  alert: storageNotice,
  styles,
  turn({ claims }, { claim }, direction) {
    const beside = claims.find(({ number }) => number === claim + direction);
    return beside && settingsAt(beside);
  },
  layout(view) {
    const ids = casePanels(view).map(({ id }) => id);
    const areas = ["claim claim list", `${ids[0]} ${ids.at(-1)} list`];
    return { areas, columns: "1fr 1fr auto", rows: "auto 1fr", fits: view.size !== "phone" };
  },
  panels: (view) => [
    claimPanel(view),
    ...casePanels(view),
    ...(view.size === "wide" ? [listPanel(view)] : []),
  ],
});
