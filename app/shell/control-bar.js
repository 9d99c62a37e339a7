/** The row of controls: those that the step needs are in sight, and the rest are folded away. */

import { html, nothing } from "lit";
import { datasetOf } from "../labs/kit/data.js";
import { control } from "./controls.js";

/** @import { TreeLab } from "./element.js" */

/**
 * Return the row; and, on a phone, the folded settings, for which the lesson's strip has room.
 * @param {TreeLab} element
 * @param {import("./view.js").View | null} view
 */
export function controlBar(element, view) {
  const { session, size, showsEverything } = element;
  if (!session.state || element.hides("controls")) return { bar: nothing, settings: nothing };
  const { lab, values } = session.state;
  const keys = Object.keys(lab.settings).filter((key) => lab.settings[key].place !== "none");
  const usual = [...keys.filter((key) => lab.settings[key].place === "bar"), "actions"];
  // An instructor's step need not list its controls, and a phone has no room for them all.
  const folding = size === "phone" && session.lesson ? ["actions"] : undefined;
  const needed = lab.steps[values.step - 1]?.controls ?? folding;
  const isFolding = !element.hides("more");
  const inBar = isFolding && (size === "phone" || !showsEverything) ? (needed ?? usual) : usual;

  const shown = (/** @type {string[]} */ some) =>
    some.map((key) => control(element, key)).filter((content) => content !== nothing);
  const buttons = view && !element.hides("actions") && lab.actions?.(view);
  const actions =
    buttons && buttons !== nothing ? html`<div class="actions row">${buttons}</div>` : nothing;
  const folded = shown(keys.filter((key) => !inBar.includes(key)));
  const everything = everythingButton(element);
  const isOpen = element.open === "more";
  const more = html`<button name="more" aria-expanded=${isOpen} @click=${() => element.toggle("more")}>
      ${size === "phone" ? "Settings" : html`More <span aria-hidden="true">▾</span>`}</button>
    ${isOpen ? html`<div class="more card">${folded}${inBar.includes("actions") ? nothing : actions}${size === "wide" ? nothing : everything}</div>` : nothing}`;
  const settings = isFolding && folded.length ? more : nothing;
  const isInStrip = size === "phone" && lab.steps.length > 0 && !element.hides("lesson");

  const fields = shown(keys.filter((key) => inBar.includes(key)));
  const pressed = inBar.includes("actions") ? actions : nothing;
  const groups = Number(fields.length > 0) + Number(pressed !== nothing);
  const isAsking = size === "phone" && !!lab.steps[values.step - 1]?.questions.length;
  const hasRoom = size === "wide" ? groups < 2 : !groups && !isAsking;
  const parts = [
    fields.length ? fields : nothing,
    isInStrip ? nothing : settings,
    size === "wide" ? everything : nothing,
    hasRoom && !inBar.includes("data") ? dataNote(element) : nothing,
    pressed,
  ];
  const isEmpty = parts.every((part) => part === nothing);
  return {
    bar: isEmpty ? nothing : html`<div class="controls row">${parts}</div>`,
    settings: isInStrip ? settings : nothing,
  };
}

/**
 * Steps bring their own data, so say what they are while the button that names them is folded away.
 * @param {TreeLab} element
 */
function dataNote(element) {
  const { shown } = element.session;
  if (!shown || element.isPresenting || control(element, "data") === nothing) return nothing;
  const { title, about, isSimulated } = datasetOf(shown.values);
  return html`<p class="note data-note">${isSimulated ? "Simulated data" : title}. ${about}</p>`;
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
