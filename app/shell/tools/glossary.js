/** The dialog that lists every term of the glossary. */

import { html } from "lit";
import glossary from "#generated/glossary.json";
import { inputOf } from "../../labs/kit/fields.js";

const FORMS = Object.entries(glossary);

/**
 * Return the terms, with their meanings, that have some letters in one of their forms.
 * @param {string} letters
 */
function termsWith(letters) {
  const found = FORMS.filter(([form]) => form.includes(letters.trim().toLowerCase()));
  const meanings = new Map(found.map(([, [term, meaning]]) => [term, meaning]));
  return [...meanings].sort(([a], [b]) => a.localeCompare(b, "en"));
}

/** @param {import("../element.js").TreeLab} element */
export function open(element) {
  let terms = termsWith("");
  const search = (/** @type {Event} */ event) => {
    terms = termsWith(inputOf(event).value);
    element.requestUpdate();
  };
  const body = () => html`<div class="row fields">
      <label class="field"><span>Find</span><input type="text" @input=${search}></label>
      <span class="note" role="status">${terms.length} ${terms.length === 1 ? "term" : "terms"}</span>
    </div>
    <div class="glossary" role="group" aria-label="Terms" tabindex="0">
      <dl>${terms.map(([term, meaning]) => html`<dt>${term}</dt><dd>${meaning}</dd>`)}</dl></div>`;
  element.openDialog("Glossary", body);
}
