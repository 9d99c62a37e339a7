/** Where should the first cut go? */

import { html } from "lit";
import { spec } from "#generated/labs/split.js";
import { dataControls, isNumbers, isSimulated } from "../kit/data.js";
import { defineLab } from "../kit/lab.js";
import { panels } from "./panels.js";
import styles from "./styles.css";

const NEAR_TIE = spec.steps[3].set;

export const lab = defineLab(spec, {
  styles,
  controls: {
    ...dataControls,
    seed: { ...dataControls.seed, when: isSimulated },
    loss: { place: "bar", when: isNumbers },
    choose: { place: "bar" },
    tool: {},
  },
  // Set as a step would set them, these points put the student's aside and stay in this lab.
  actions: ({ result, set }) => html`
    <button title="Ten points whose two best cuts score almost the same"
      @click=${() => set(({ step }) => ({ ...NEAR_TIE, step }))}>Near-tie</button>
    <button class="primary" ?disabled=${!result.cuts} @click=${() => set({ choose: "best" })}>Best cut</button>`,
  layout: {
    areas: ["data tree", "data table", "scores table"],
    columns: "3fr 2fr",
    rows: "19fr 7fr 18fr",
  },
  panels,
});
