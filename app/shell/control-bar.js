/** The row of controls: those that the step needs are in sight, and the rest are folded away. */

import { html, nothing } from "lit";
import { control } from "./controls.js";

/** @import { TreeLab } from "./element.js" */

/**
 * @param {TreeLab} element
 * @param {import("./view.js").View | null} view
 */
export function controlBar(element, view) {
  const { session, size, showsEverything } = element;
  if (!session.state) return nothing;
  const { lab, values } = session.state;
  const keys = Object.keys(lab.settings).filter((key) => lab.settings[key].place !== "none");
  const usual = [...keys.filter((key) => lab.settings[key].place === "bar"), "actions"];
  const needed = lab.steps[values.step - 1]?.controls;
  const isFolding = !element.hides("more");
  const inBar = isFolding && (size === "phone" || !showsEverything) ? (needed ?? usual) : usual;

  const shown = (/** @type {string[]} */ some) =>
    some.map((key) => control(element, key)).filter((content) => content !== nothing);
  const buttons = view && !element.hides("actions") && lab.actions?.(view);
  const actions = buttons ? html`<div class="actions row">${buttons}</div>` : nothing;
  const folded = shown(keys.filter((key) => !inBar.includes(key)));
  const everything = everythingButton(element);
  const isOpen = element.open === "more";
  const more = html`<button name="more" aria-expanded=${isOpen} @click=${() => element.toggle("more")}>
      ${size === "phone" ? "Settings" : html`More <span aria-hidden="true">▾</span>`}</button>
    ${isOpen ? html`<div class="more card">${folded}${inBar.includes("actions") ? nothing : actions}${size === "wide" ? nothing : everything}</div>` : nothing}`;
  if (!keys.length && !buttons) return nothing;
  return html`<div class="controls row">
    ${shown(keys.filter((key) => inBar.includes(key)))}${isFolding && folded.length ? more : nothing}
    ${size === "wide" ? everything : nothing}${inBar.includes("actions") ? actions : nothing}
  </div>`;
}

/** @param {TreeLab} element */
function everythingButton(element) {
  const { session, showsEverything } = element;
  if (
    element.isPresenting ||
    element.hides("lesson") ||
    !session.state?.lab.steps.some(({ show }) => show.length)
  )
    return nothing;
  return html`<button name="all" class="quiet link" @click=${() => session.set({ all: !showsEverything })}>
    ${showsEverything ? "Show only this step" : "Show everything"}</button>`;
}
