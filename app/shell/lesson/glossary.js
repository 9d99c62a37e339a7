/** A term that can be tapped for its meaning. */

import { html, nothing } from "lit";

/**
 * @import { TreeLab } from "../element.js"
 * @typedef {{ term: string, meaning: string, opener: HTMLElement }} Definition
 */

/**
 * @param {TreeLab} element
 * @param {string} words one of a term's forms
 */
export function termButton(element, words) {
  const toggle = async (/** @type {Event} */ event) => {
    const opener = /** @type {HTMLElement} */ (event.currentTarget);
    if (element.definition?.opener === opener) return element.define(null);
    const { default: glossary } = await import("#generated/glossary.json");
    const form = words.toLowerCase();
    const own = element.session.lesson?.contents.glossary.find(([each]) => each === form)?.slice(1);
    const usual = Object.hasOwn(glossary, form) ? glossary[form] : undefined;
    const [term, meaning] = own ?? usual ?? [words, "The glossary lacks this term."];
    element.define({ term, meaning, opener });
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle(event);
  };
  // A real button cannot break across lines.
  return html`<span class="term" role="button" tabindex="0" @click=${toggle} @keydown=${onKey}>${words}</span>`;
}

/**
 * Return the meaning of the tapped term, in a card beneath it.
 * @param {TreeLab} element
 */
export function definitionCard({ definition, renderRoot }) {
  const app = renderRoot.querySelector(".app")?.getBoundingClientRect();
  if (!app || !definition?.opener.isConnected) return html`<div role="status">${nothing}</div>`;
  const { left, top, bottom } = definition.opener.getBoundingClientRect();
  return html`<div role="status" class="definition card" .style=${`--left: ${left - app.left}px; --top: ${top - app.top}px; --bottom: ${bottom - app.top}px`}>
    <strong>${definition.term}</strong> ${definition.meaning}</div>`;
}
