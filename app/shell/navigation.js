/** The list of labs, and links from one lab into another. */

import { html, nothing } from "lit";
import { LABS } from "../labs/index.js";
import { startUp } from "../runtime/shared-python.js";

/** @import { TreeLab } from "./element.js" */

/**
 * @param {TreeLab} element
 * @param {unknown} text
 * @param {URLSearchParams} keys
 */
export function labLink(element, text, keys, isCurrent = false) {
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
      ${labLink(element, title, new URLSearchParams({ lab: id }), id === session.state?.id)}`;
  const status = startUp.isReady
    ? "● Python ready"
    : session.failure
      ? "✗ No Python"
      : "○ Python starting";
  const other = element.isDark ? "light" : "dark";
  return html`<header class="side">
    <span class="brand">Tree Lab</span>
    <nav aria-label="Labs">${LABS.map(entry)}</nav>
    <div class="status row"><span>${status}</span>
      <button class="quiet" name="dark" aria-label="Switch to the ${other} theme" title="Switch to the ${other} theme"
        @click=${() => session.set({ theme: other })}>◐</button></div>
  </header>`;
}
