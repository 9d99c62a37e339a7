/** A term that can be tapped for its meaning. */

import { html, nothing } from "lit";
import { placeWithin } from "../../widgets/zoom.js";
import { fetched } from "../tools/dialog-button.js";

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
    const glossary = (await fetched(element, words, import("#generated/glossary.json")))?.default;
    if (!glossary) return;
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
  const app = /** @type {HTMLElement | null} */ (renderRoot.querySelector(".app"));
  if (!app || !definition?.opener.isConnected) return html`<div role="status">${nothing}</div>`;
  const { left, top, bottom } = definition.opener.getBoundingClientRect();
  const [above, below] = [top, bottom].map((y) => placeWithin(app, left, y));
  return html`<div role="status" class="definition card" .style=${`--left: ${above.x}px; --top: ${above.y}px; --bottom: ${below.y}px`}>
    <strong>${definition.term}</strong> ${definition.meaning}</div>`;
}
