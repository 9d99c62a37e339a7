/** The buttons at the top right. Each dialog's code is fetched when it is first opened. */

import { html, nothing } from "lit";
import { togglePresenting } from "./present.js";

/** @import { TreeLab } from "../element.js" */

/** @type {[name: string, text: string, load: () => Promise<{ open: (element: TreeLab) => unknown }>][]} */
const DIALOGS = [
  ["python", "Python", () => import("./python.js")],
  ["export", "Export", () => import("./export.js")],
  ["share", "Share", () => import("./share.js")],
];

/** @param {TreeLab} element @param {boolean} hasPicture */
export function tools(element, hasPicture) {
  if (element.hides("tools")) return nothing;
  const button = (/** @type {typeof DIALOGS[0]} */ [name, text, load]) => {
    const failed = () =>
      element.openDialog(
        text,
        () => "This part of the site could not be fetched. Check the connection, and reload.",
      );
    const open = () =>
      element.session.unlessMoved(load()).then((tool) => tool?.open(element), failed);
    return element.hides(name)
      ? nothing
      : html`<button name=${name} aria-haspopup="dialog" ?disabled=${!hasPicture} @click=${open}>${text}</button>`;
  };
  const present = html`<button name="present" @click=${() => togglePresenting(element)}>${element.isPresenting ? "Leave" : "Present"}</button>`;
  const buttons = [DIALOGS.map(button), element.hides("present") ? nothing : present];
  if (element.size === "wide") return html`<div class="tools row">${buttons}</div>`;
  const isOpen = element.open === "tools";
  return html`<button name="tools" class="icon" aria-label="Tools" aria-expanded=${isOpen} @click=${() => element.toggle("tools")}>⋯</button>
    ${isOpen ? html`<div class="tools row card">${buttons}</div>` : nothing}`;
}
