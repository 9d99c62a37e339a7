/** The claim, the three answers, and the verdict. */

import { html, nothing } from "lit";
import { spec } from "#generated/labs/claims.js";
import { count } from "../../widgets/format.js";
import { answers, commit, isRight, marked, VERDICTS } from "./answers.js";
import { openClaim, standing } from "./progress.js";

/**
 * @import { View } from "#generated/labs/claims.js"
 * @import { Verdict } from "./answers.js"
 */

const MAX_SAMPLES = /** @type {{ max: number }} */ (spec.declarations.samples).max;

const INSTRUCTION = html`<p class="instruction"><strong>Judge this claim.</strong> An experiment
  then checks it. Only your first answer counts.</p>`;

/**
 * Return the student's answer to the claim on screen, if there is one.
 * @param {View} view
 * @returns {Verdict | undefined}
 */
export const answerOf = ({ result }) => answers()[result.claim.id];

/**
 * @param {View} view
 * @returns {import("../kit/lab.js").Panel}
 */
export function claimPanel(view) {
  const { id, number, statement } = view.result.claim;
  const answer = answerOf(view);
  const choice = (/** @type {Verdict} */ verdict) => {
    const choose = () => {
      if (answerOf(view)) return;
      commit(id, verdict);
      view.set({ claim: number, samples: 1 });
    };
    // Not `disabled`, which would drop the keyboard's focus.
    return html`<button aria-pressed=${verdict === answer} aria-disabled=${Boolean(answer)} @click=${choose}>
      ${VERDICTS[verdict]}</button>`;
  };
  return {
    id: "claim",
    title: `Claim ${number} of ${view.result.claims.length}`,
    note: standing(view),
    body: html`${answer ? nothing : INSTRUCTION}
      <p class="statement" tabindex="-1" aria-live="polite">${statement}</p>
      <div class="row answers">${/** @type {Verdict[]} */ (Object.keys(VERDICTS)).map(choice)}
        <div class="row onward">${answer ? onward(view) : nothing}</div></div>
      <div class="verdict" aria-live="polite">${answer ? outcome(view, answer) : nothing}</div>`,
  };
}

/** @param {View} view */
function onward(view) {
  const { samples } = view.settings;
  const { claim, claims } = view.result;
  const sheet = marked(claims);
  const open = sheet.claims.filter(({ answer }) => !answer);
  const next = open.find(({ number }) => number > claim.number) ?? open[0];
  const more = Math.min(5 * Math.floor(samples / 5) + 5, MAX_SAMPLES);
  const moreButton = html`<button name="samples" aria-disabled=${more === samples}
    @click=${() => view.set({ samples: more })}>More samples</button>`;
  const runButton = html`<button name="samples"
    @click=${(/** @type {Event} */ event) => openClaim(view, claim, event)}>Run the experiment</button>`;
  const nextButton = html`<button class="primary"
    @click=${(/** @type {Event} */ event) => openClaim(view, next, event)}>Next claim</button>`;
  const done = html`<strong>All done: ${sheet.right} of ${claims.length} right.</strong>`;
  return html`${samples ? (claim.isRandom ? moreButton : nothing) : runButton} ${next ? nextButton : done}`;
}

/**
 * @param {View} view
 * @param {Verdict} answer
 */
function outcome(view, answer) {
  const { result, facts, isComplete, markdown } = view;
  const [{ claim }, { samples, verdict }] = [result, facts];
  if (!verdict) {
    return html`<p class="muted">${isComplete ? "Your answer is recorded." : "The experiment has not finished."}</p>`;
  }
  const { moral, usual } = claim;
  const named = (/** @type {Verdict} */ each) => VERDICTS[each].toLowerCase();
  const praise =
    answer === usual ? "You were right." : `“${VERDICTS[answer]}” counts as right too.`;
  const mark = isRight(claim, answer)
    ? html`<span class="good">✓ ${praise}</span>`
    : html`<span class="bad">✗ You said “${named(answer)}”.</span>`;
  const found =
    verdict === usual
      ? html`<div><strong>Verdict: ${named(verdict)}.</strong> ${mark} ${markdown(moral)}</div>`
      : html`<div class="notice"><strong>Verdict on ${count(samples, "sample")}: ${named(verdict)}.</strong> That is
          unusual: most samples give “${named(usual)}”, and your answer is marked against that. ${mark}
          ${samples < MAX_SAMPLES ? "Press More samples" : "Try another seed"} to see.</div>`;
  return html`${found}${view.size === "phone" ? nothing : testNote(view)}`;
}

/** @param {View} view */
export const testNote = ({ result, markdown }) =>
  html`<div class="note test">The test: ${markdown(result.claim.test)}</div>`;
