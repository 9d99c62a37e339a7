/** The claim, the three answers, and the verdict. */

import { html, nothing } from "lit";
import { count } from "../../widgets/format.js";
import { answers, commit, marked } from "./answers.js";
import { openClaim } from "./progress.js";
import { CLAIMS, VERDICTS } from "./wording.js";

/** @import { Verdict, View } from "../claims.js" */

export const MAX_SAMPLES = 25;

/** Return the student's answer to the claim on screen, if there is one. @param {View} view @returns {Verdict | undefined} */
export const answerOf = ({ settings }) => answers()[CLAIMS[settings.claim - 1].id];

/** @param {View} view @returns {import("../kit/lab.js").Panel} */
export function claimPanel(view) {
  const { claim } = view.settings;
  const { id, statement } = CLAIMS[claim - 1];
  const answer = answerOf(view);
  const choice = (/** @type {Verdict} */ verdict) => {
    const choose = () => {
      if (answerOf(view)) return;
      commit(id, verdict);
      view.set({ claim, samples: 1 });
    };
    // Not `disabled`, which would drop the keyboard's focus.
    return html`<button aria-pressed=${verdict === answer} aria-disabled=${Boolean(answer)} @click=${choose}>
      ${VERDICTS[verdict]}</button>`;
  };
  return {
    id: "claim",
    title: `Claim ${claim} of ${CLAIMS.length}`,
    note: answer
      ? nothing
      : "Answer first, then see the experiment. Only your first answer counts.",
    body: html`<p class="statement">${statement}</p>
      <div class="row answers">${/** @type {Verdict[]} */ (Object.keys(VERDICTS)).map(choice)}
        <div class="row onward">${answer ? onward(view) : nothing}</div></div>
      <div class="verdict" aria-live="polite">${answer ? outcome(view, answer) : nothing}</div>`,
  };
}

/** @param {View} view */
function onward(view) {
  const { claim, samples } = view.settings;
  const { claims } = marked(view.result.usual);
  const next = [...claims.slice(claim), ...claims].find(({ answer }) => !answer);
  const more = Math.min(5 * Math.floor(samples / 5) + 5, MAX_SAMPLES);
  const run = (/** @type {string} */ text, /** @type {number} */ n) =>
    html`<button name="samples" ?disabled=${n === samples} @click=${() => view.set({ samples: n })}>${text}</button>`;
  return html`${samples ? (view.result.isRandom ? run("More samples", more) : nothing) : run("Run the experiment", 1)}
    ${next ? html`<button class="primary" @click=${() => openClaim(view, next.number)}>Next claim</button>` : nothing}`;
}

/** @param {View} view @param {Verdict} answer */
function outcome({ result, settings, isComplete }, answer) {
  const { verdict, cases } = result;
  if (!verdict) {
    return html`<p class="muted">${isComplete ? "Your answer is recorded." : "The experiment has not finished."}</p>`;
  }
  const { test, moral } = CLAIMS[settings.claim - 1];
  const usual = result.usual[settings.claim - 1];
  const tried = Math.min(...cases.map((each) => each.tried));
  const said = (/** @type {Verdict} */ each) => VERDICTS[each].toLowerCase();
  const mark =
    answer === usual
      ? html`<span class="good">✓ You were right.</span>`
      : html`<span class="bad">✗ You said “${said(answer)}”.</span>`;
  const found =
    verdict === usual
      ? html`<p><strong>Verdict: ${said(verdict)}.</strong> ${mark} ${moral}</p>`
      : html`<p class="notice"><strong>Verdict on ${count(tried, "sample")}: ${said(verdict)}.</strong> That is
          unusual: most samples give “${said(usual)}”, and your answer is marked against that. ${mark}
          ${tried < MAX_SAMPLES ? "Press More samples" : "Try another seed"} to see.</p>`;
  return html`${found}<p class="note">The test: ${test}</p>`;
}
