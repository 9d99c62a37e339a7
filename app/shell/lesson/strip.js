/** The strip that holds the lesson's present step. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { labLink } from "../navigation.js";
import { termButton } from "./glossary.js";
import { markdown } from "./markdown.js";

/** @import { TreeLab } from "../element.js" */

/**
 * Return some of a lesson's text, with its terms and its links into labs.
 * @param {TreeLab} element
 * @param {string} text
 */
export const lessonText = (element, text) =>
  guard([text], () =>
    markdown(text, {
      term: (words) => termButton(element, words),
      labLink: (content, keys) => labLink(element, content, keys),
    }),
  );

/** @param {TreeLab} element */
export function lessonStrip(element) {
  const { session } = element;
  if (!session.state?.lab.steps.length) return nothing;
  const { id, lab, values } = session.state;
  const { shown } = session;
  // Words and picture change together. A preview has no Python to follow a drag with new words.
  const hasWords =
    shown?.id === id && (!shown.isPreview || (session.isShowingRun && session.hasFacts));
  const words = hasWords ? shown.words : `**${lab.steps[values.step - 1].action}**`;
  const isLast = values.step === lab.steps.length;
  const next = element.hides("nav") ? null : session.nextLab;
  return html`<div class="lesson card ${element.staleMark.isOn ? "stale" : ""}">
    <span class="count">Step ${values.step} of ${lab.steps.length}</span>
    <div class="words" aria-live="polite" aria-busy=${!session.isSettled}>${lessonText(element, words)}</div>
    <div class="row">
      <button name="back" ?disabled=${values.step === 1} @click=${() => session.turn(-1, false)}>Back</button>
      <button name="next" ?disabled=${isLast && !next} @click=${() => session.turn(1, !!next)}>${isLast && next ? `Next: ${next.title}` : "Next"}</button>
    </div>
  </div>`;
}
