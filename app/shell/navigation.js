/** The list of labs, the lesson strip, and links from one lab into another. */

import { html, nothing } from "lit";
import { LABS } from "../labs/index.js";
import { spell } from "../labs/kit/settings.js";
import { startUp } from "../runtime/shared-python.js";

/** @import { TreeLab } from "./element.js" */

/** @param {TreeLab} element @param {string} text @param {string} lab @param {Record<string, unknown>} settings */
export function labLink(element, text, lab, settings = {}, isCurrent = false) {
  const spelled = Object.entries(settings).map(([key, value]) => [key, spell(value)]);
  const keys = new URLSearchParams([["lab", lab], ...spelled]);
  const follow = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    element.open = null;
    element.session.visit(keys);
  };
  return html`<a href=${siteLink(keys)} aria-current=${isCurrent ? "page" : nothing} @click=${follow}>${text}</a>`;
}

/** Return the address of the site's own page with some keys. @param {URLSearchParams} keys */
export const siteLink = (keys) => new URL(`../index.html#${keys}`, import.meta.url).href;

/** @param {TreeLab} element */
export function sidebar(element) {
  const { session } = element;
  const entry = (/** @type {typeof LABS[0]} */ { id, title, group }, /** @type {number} */ i) =>
    html`${group === LABS[i - 1]?.group ? nothing : html`<p>${group}</p>`}
      ${labLink(element, title, id, {}, id === session.state?.id)}`;
  const status = startUp.isReady
    ? "● Python ready"
    : session.failure
      ? "✗ No Python"
      : "○ Python starting";
  const other = element.isDark ? "light" : "dark";
  return html`<header class="side">
    <span class="brand">Tree Lab</span>
    <button class="menu" aria-expanded=${element.open === "menu"} @click=${() => element.toggle("menu")}>Labs</button>
    <nav aria-label="Labs">${LABS.map(entry)}</nav>
    <div class="status row"><span>${status}</span>
      <button class="quiet" name="dark" aria-label="Switch to the ${other} theme" title="Switch to the ${other} theme"
        @click=${() => session.set({ theme: other })}>◐</button></div>
  </header>`;
}

/** @param {TreeLab} element @param {import("../labs/kit/lab.js").View<any, any> | null} view */
export function lesson(element, view) {
  const { session } = element;
  if (!session.state?.lab.steps.length) return nothing;
  const { lab, values } = session.state;
  // Words and picture change together, so the words follow the step that the picture answers.
  const step = lab.steps[(view?.settings.step ?? values.step) - 1];
  const isLast = values.step === lab.steps.length;
  const next = element.hides("nav") ? null : session.nextLab;
  return html`<div class="lesson card ${element.staleMark.isOn ? "stale" : ""}">
    <span class="count">Step ${values.step} of ${lab.steps.length}</span>
    <p aria-live="polite" aria-busy=${!session.isSettled}><strong>${step.action}</strong> ${view && step.text(view)}</p>
    <div class="row">
      <button name="back" ?disabled=${values.step === 1} @click=${() => session.turn(-1, false)}>Back</button>
      <button name="next" ?disabled=${isLast && !next} @click=${() => session.turn(1, !!next)}>${isLast && next ? `Next: ${next.title}` : "Next"}</button>
    </div>
  </div>`;
}
