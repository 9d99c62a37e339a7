/** The course's parts and labs, with what is done, and links from one lab into another. */

import { html, nothing } from "lit";
import { spec as claims } from "#generated/labs/claims.js";
import { answers } from "../labs/claims/answers.js";
import { LABS } from "../labs/index.js";
import { startUp } from "../runtime/shared-python.js";
import { progress } from "./progress.js";
import { manualLink, siteLink } from "./site.js";
import { dialogButton } from "./tools/dialog-button.js";

/** @import { TreeLab } from "./element.js" */

const PARTS = [...new Set(LABS.map(({ group }) => group))].map((name) => ({
  name,
  labs: LABS.filter(({ group }) => group === name),
}));

/** @type {import("./tools/dialog-button.js").Dialog} */
const GLOSSARY = ["glossary", "Glossary", () => import("./tools/glossary.js")];
/** @type {import("./tools/dialog-button.js").Dialog} */
const PROGRESS = ["progress", "Your progress", () => import("./tools/progress.js")];

/**
 * @param {TreeLab} element
 * @param {unknown} text
 * @param {URLSearchParams} keys
 */
export function labLink(element, text, keys, isCurrent = false) {
  const follow = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    element.fold();
    element.session.visit(keys);
  };
  return html`<a href=${siteLink(keys)} aria-current=${isCurrent ? "page" : nothing} @click=${follow}>${text}</a>`;
}

/** Return the ids of the labs that are done. The claims are done once all are answered. */
export function doneLabs() {
  const { done } = progress();
  const { max: nClaims } = /** @type {{ max: number }} */ (claims.declarations.claim);
  const isDone = (/** @type {string} */ id) =>
    id === "claims" ? Object.keys(answers()).length >= nClaims : done.includes(id);
  return LABS.map(({ id }) => id).filter(isDone);
}

/** @param {TreeLab} element */
export function sidebar(element) {
  const { session } = element;
  const { lesson } = session;
  const status = startUp.isReady
    ? "● Python ready"
    : session.failure
      ? "✗ No Python"
      : "○ Python starting";
  const manual = (/** @type {string} */ text, /** @type {string} */ page) =>
    html`<a href=${manualLink(page)} target="_blank">${text}</a>`;
  return html`<div class="side" role=${element.size === "wide" ? "banner" : nothing}>
    <span class="brand">Tree Lab</span>
    ${lesson ? html`<nav class="outline" aria-label="Steps">${lesson.outline(element)}</nav>` : html`${carryOn(element)}<nav aria-label="Labs">${parts(element)}</nav>`}
    <div class="aids">
      ${dialogButton(element, GLOSSARY)}
      ${lesson ? labLink(element, "All the labs", new URLSearchParams({ lab: session.state?.id ?? "start" })) : dialogButton(element, PROGRESS)}
      ${session.state ? manual("About this lab", `labs/${session.state.id}`) : nothing}
      ${manual("Manual", "index")}
    </div>
    <div class="status row"><span>${status}</span>${themeSwitch(element)}</div>
  </div>`;
}

/**
 * Return the parts, with the present one unfolded. The opening lab stands alone, above the first.
 * @param {TreeLab} element
 */
function parts(element) {
  const [done, here] = [doneLabs(), element.session.state?.id];
  const tick = html`<span class="tick" role="img" aria-label="done">✓</span>`;
  const link = (/** @type {typeof LABS[0]} */ { id, title }) => {
    const text = html`${title}${done.includes(id) ? tick : nothing}`;
    return labLink(element, text, new URLSearchParams({ lab: id }), id === here);
  };
  const first = PARTS.findIndex(({ labs }) => labs.length > 1);
  const present = PARTS.findIndex(({ labs }) => labs.some(({ id }) => id === here));
  return PARTS.map(({ name, labs }, i) => {
    if (i < first) return labs.map(link);
    const nDone = labs.filter(({ id }) => done.includes(id)).length;
    const tally = html`<span class="tick" role="img" aria-label="${nDone} of ${labs.length} done">${nDone < labs.length ? `${nDone}/${labs.length}` : "✓"}</span>`;
    return html`<details ?open=${i === Math.max(present, first)}>
      <summary>${name}${nDone ? tally : nothing}</summary>${labs.map(link)}</details>`;
  });
}

/**
 * Return the offer to go back to where the student left off, until they go somewhere.
 * @param {TreeLab} element
 */
export function carryOn(element) {
  const { resumePlace: place, state } = element.session;
  const lab = LABS.find(({ id }) => id === place?.lab);
  if (!place || !lab || !state || element.session.lesson) return nothing;
  if (lab.id === state.id && place.step === state.values.step) return nothing;
  const accept = () => {
    element.fold();
    element.session.visit(new URLSearchParams({ lab: lab.id }), place.step);
  };
  return html`<button name="carry-on" class="carry-on" @click=${accept}>
    <strong>Carry on</strong> <span>${lab.title}${place.step > 1 ? `, step ${place.step}` : ""}</span></button>`;
}

/**
 * Return the way back to an instructor's lesson that the student has left.
 * @param {TreeLab} element
 */
export function backToLesson({ session }) {
  const left = session.leftLesson;
  return left
    ? html`<p class="notice row"><span>You have left “${left.title}”.</span>
        <button name="back-to-lesson" @click=${() => session.turnTo(left.keys)}>Go back to it</button></p>`
    : nothing;
}

/** @param {TreeLab} element */
export function themeSwitch(element) {
  const other = element.isDark ? "light" : "dark";
  return html`<button class="quiet icon" name="dark" aria-label="Switch to the ${other} theme" title="Switch to the ${other} theme"
    @click=${() => element.session.set({ theme: other })}>◐</button>`;
}
