/** Choosing the plane on which data of many predictors are drawn. */

import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { count } from "../../widgets/format.js";

/**
 * Return the pickers of a plane's axes, and a sentence on what the slice leaves out.
 * @param {import("#generated/kit.js").Scene} scene
 * @param {(changes: { x?: string, y?: string }) => void} set
 */
export function sliceControls({ x, y, columns, heldRow, undrawn, unit }, set) {
  const lacking = undrawn ? ` Not drawn: ${count(undrawn, unit)} with a blank on an axis.` : "";
  if (heldRow === null) return lacking ? html`<p class="note">${lacking}</p>` : undefined;
  /** @param {"x" | "y"} key @param {string} label @param {string} name */
  const picker = (key, label, name) => {
    const choose = (/** @type {Event} */ event) => {
      const chosen = /** @type {HTMLSelectElement} */ (event.target).value;
      const [across, up] = [x.name, y.name].map((now) => (now === chosen ? name : now));
      set({ x: across, y: up, [key]: chosen });
    };
    // A thousand options take long to lay out, so a long list waits until it is reached for.
    const fill = (/** @type {unknown} */ select, isReachedFor = false) => {
      if (!(select instanceof HTMLSelectElement)) return;
      const isWhole = isReachedFor || columns.length <= 100 || select.matches(":focus");
      const names = isWhole ? columns : [name];
      if (
        select.length !== names.length ||
        names.some((each, i) => select.options[i].value !== each)
      ) {
        select.replaceChildren(...names.map((each) => new Option(each, each)));
      }
      select.value = name;
    };
    const reach = (/** @type {Event} */ event) => fill(event.currentTarget, true);
    return html`<label class="field"><span>${label}</span>
      <select name=${key} ${ref(fill)} @pointerdown=${reach} @focus=${reach} @change=${choose}></select></label>`;
  };
  return html`<div class="head row">${picker("x", "Across", x.name)}${picker("y", "Up", y.name)}</div>
    <p class="note">A slice: the other ${count(columns.length - 2, "predictor")} held as in row
      ${heldRow + 1} (ringed). Tap a dot to move it.${lacking || nothing}</p>`;
}
