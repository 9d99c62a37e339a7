/** A list of a table's predictors to choose from. */

import { html } from "lit";
import { ref } from "lit/directives/ref.js";

/**
 * @param {string} key the setting that it stands for
 * @param {string} label
 * @param {string[]} columns
 * @param {string} name the chosen one
 * @param {(name: string) => void} onChoose
 */
export function predictorPicker(key, label, columns, name, onChoose, hidesLabel = false) {
  const choose = (/** @type {Event} */ event) =>
    onChoose(/** @type {HTMLSelectElement} */ (event.target).value);
  // A thousand options take long to lay out, so a long list waits until it is reached for.
  const fill = (/** @type {unknown} */ select, isReachedFor = false) => {
    if (!(select instanceof HTMLSelectElement)) return;
    const isWhole = isReachedFor || columns.length <= 100 || select.matches(":focus");
    const names = isWhole ? columns : [name];
    if (select.length !== names.length || names.some((each, i) => select.options[i].value !== each))
      select.replaceChildren(...names.map((each) => new Option(each, each)));
    select.value = name;
  };
  const reach = (/** @type {Event} */ event) => fill(event.currentTarget, true);
  return html`<label class="field"><span class=${hidesLabel ? "unseen" : ""}>${label}</span>
    <select name=${key} ${ref(fill)} @pointerdown=${reach} @focus=${reach} @change=${choose}></select></label>`;
}
