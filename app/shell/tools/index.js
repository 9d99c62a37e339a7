/** The buttons at the top right. */

import { html, nothing } from "lit";
import { themeSwitch } from "../navigation.js";
import { dialogButton } from "./dialog-button.js";
import { togglePresenting } from "./present.js";

/** @import { TreeLab } from "../element.js" */

/** @type {import("./dialog-button.js").Dialog[]} */
const DIALOGS = [
  ["python", "Python", () => import("../python-panel/panel.js")],
  ["export", "Export", () => import("./export.js")],
  ["share", "Share", () => import("./share.js")],
];

/**
 * @param {TreeLab} element
 * @param {boolean} hasPicture
 */
export function tools(element, hasPicture) {
  if (element.hides("tools")) return nothing;
  const { isPresenting, size } = element;
  const isPreview = element.session.shown?.isPreview; // whose notice needs their room
  const dialogs = DIALOGS.map((dialog) =>
    element.hides(dialog[0]) || isPreview ? nothing : dialogButton(element, dialog, hasPicture),
  );
  const present = element.hides("present")
    ? nothing
    : html`<button name="present" @click=${() => togglePresenting(element)}>${isPresenting ? "Leave" : "Present"}</button>`;
  if (size === "wide" && !isPresenting)
    return html`<div class="tools row">${dialogs}${present}</div>`;
  const isOpen = element.open === "tools";
  return html`<button name="tools" class="icon" aria-label="Tools" aria-expanded=${isOpen} @click=${() => element.toggle("tools")}>⋯</button>
    ${isOpen ? html`<div class="tools row card">${dialogs}${isPresenting ? nothing : present}</div>` : nothing}
    ${isPresenting ? [themeSwitch(element), present] : nothing}`;
}
