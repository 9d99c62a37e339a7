/** Labelled form fields. */

import { html } from "lit";
import { live } from "lit/directives/live.js";

/** Return the field that an event is of. @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string> | [string, string][] | string[]} options each value with its text,
 *   or texts that are their own values
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
export function selectField(label, name, options, value, onChange, hidesLabel = false) {
  const option = (/** @type {[string, string] | string} */ given) => {
    const [each, text] = typeof given === "string" ? [given, given] : given;
    return html`<option value=${each} .selected=${live(each === value)}>${text}</option>`;
  };
  const change = (/** @type {Event} */ event) => onChange(inputOf(event).value);
  return html`<label class="field"><span class=${hidesLabel ? "unseen" : ""}>${label}</span>
    <select name=${name} @change=${change}>${(Array.isArray(options) ? options : Object.entries(options)).map(option)}</select></label>`;
}

/**
 * @param {string} label
 * @param {string} name
 * @param {boolean} isTicked
 * @param {(isTicked: boolean) => void} onChange
 */
export function checkbox(label, name, isTicked, onChange) {
  const change = (/** @type {Event} */ event) => onChange(inputOf(event).checked);
  return html`<label class="field"><input type="checkbox" name=${name} .checked=${live(isTicked)} @change=${change}>${label}</label>`;
}
