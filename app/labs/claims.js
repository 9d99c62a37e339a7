/** Sixteen claims: commit to an answer, and then see the experiment. */

import { casePanels } from "./claims/evidence.js";
import { actions, listPanel, storageNotice } from "./claims/progress.js";
import { claimPanel, MAX_SAMPLES } from "./claims/question.js";
import styles from "./claims/styles.css";
import { CLAIMS } from "./claims/wording.js";
import { number } from "./kit/settings.js";

const settings = {
  claim: number({ label: "Claim", initial: 1, min: 1, max: CLAIMS.length, place: "none" }),
  samples: number({
    label: "Samples",
    about: "How many samples the experiment runs on; 0 until it is started",
    initial: 0,
    min: 0,
    max: MAX_SAMPLES,
    place: "none",
    resetBy: ["claim"],
  }),
  seed: number({
    label: "Seed",
    about: "The seed of the first sample; further samples count on from it",
    initial: 1,
    min: 0,
    max: 999999,
    isTyped: true,
    place: "bar",
  }),
};

/**
 * @typedef {"true" | "false" | "depends"} Verdict
 *
 * @typedef {object} Case One setting in which the claim is tried.
 * @property {string} name
 * @property {string} lab @property {Record<string, unknown>} settings where its first sample can be seen
 * @property {number} tried @property {number} held how many samples bore the claim out
 * @property {{ label: string, first: number, mean: number }[]} numbers
 * @property {import("./claims/figures.js").Sketch | null} sketch of the first sample
 *
 * @typedef {object} Result
 * @property {Verdict[]} usual each claim's verdict on most samples, which answers are marked against
 * @property {Case[]} cases
 * @property {Verdict | null} verdict what the samples so far say
 * @property {boolean} isRandom whether another sample could differ
 * @property {import("./claims/figures.js").Sketch | null} exhibit what the claim refers to
 *
 * @typedef {import("./kit/lab.js").Values<typeof settings>} Settings
 * @typedef {import("./kit/lab.js").View<Settings, Result>} View
 */

/** @type {import("./kit/lab.js").Lab<Settings, Result>} */
export const lab = {
  question: "True, false, or it depends?",
  styles,
  settings,
  steps: [],
  actions,
  alert: storageNotice,
  layout(view) {
    const ids = casePanels(view).map(({ id }) => id);
    return {
      areas: ["claim claim list", `${ids[0]} ${ids.at(-1)} list`],
      columns: "1fr 1fr 16em",
      rows: "auto 1fr",
      scrolls: true,
    };
  },
  panels: (view) => [claimPanel(view), ...casePanels(view), listPanel(view)],
};
