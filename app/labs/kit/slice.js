/** Choosing the plane on which data of many predictors are drawn. */

import { html, nothing } from "lit";
import { count } from "../../widgets/format.js";
import { predictorPicker } from "./predictor-picker.js";

/**
 * Return the pickers of a plane's axes, and a sentence on what the slice leaves out.
 * @param {import("#generated/kit.js").Scene} scene
 * @param {(changes: { x?: string, y?: string }) => void} set
 */
export function sliceControls({ x, y, columns, heldRow, undrawn, unit }, set) {
  const lacking = undrawn ? ` Not drawn: ${count(undrawn, unit)} with a blank on an axis.` : "";
  if (heldRow === null) return lacking ? html`<p class="note">${lacking}</p>` : undefined;
  /**
   * @param {"x" | "y"} key
   * @param {string} label
   * @param {string} name
   */
  const picker = (key, label, name) =>
    predictorPicker(key, label, columns, name, (chosen) => {
      const [across, up] = [x.name, y.name].map((now) => (now === chosen ? name : now));
      set({ x: across, y: up, [key]: chosen });
    });
  return html`<div class="head row">${picker("x", "Across", x.name)}${picker("y", "Up", y.name)}</div>
    <p class="note">A slice: the other ${count(columns.length - 2, "predictor")} held as in row
      ${heldRow + 1} (ringed). Tap a dot to move it.${lacking || nothing}</p>`;
}
