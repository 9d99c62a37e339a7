/** Labelled form fields. */

import { html } from "lit";
import { live } from "lit/directives/live.js";

/**
 * @param {string} label @param {string} name
 * @param {Record<string, string> | [string, string][]} options each value with its text
 * @param {string} value @param {(value: string) => void} onChange
 */
export function select(label, name, options, value, onChange, hidesLabel = false) {
  const option = (/** @type {[string, string]} */ [each, text]) =>
    html`<option value=${each} .selected=${live(each === value)}>${text}</option>`;
  const change = (/** @type {Event} */ event) =>
    onChange(/** @type {HTMLSelectElement} */ (event.target).value);
  return html`<label class="field"><span class=${hidesLabel ? "unseen" : ""}>${label}</span>
    <select name=${name} @change=${change}>${(Array.isArray(options) ? options : Object.entries(options)).map(option)}</select></label>`;
}

/** @param {string} label @param {string} name @param {boolean} isTicked @param {(isTicked: boolean) => void} onChange */
export function checkbox(label, name, isTicked, onChange) {
  const change = (/** @type {Event} */ event) =>
    onChange(/** @type {HTMLInputElement} */ (event.target).checked);
  return html`<label class="field"><input type="checkbox" name=${name} .checked=${live(isTicked)} @change=${change}>${label}</label>`;
}
