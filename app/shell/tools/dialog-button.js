/** A button for a dialog whose code is fetched when it is first opened. */

import { html } from "lit";

/**
 * @import { TreeLab } from "../element.js"
 * @typedef {[name: string, text: string, load: () => Promise<{ open: (element: TreeLab) => unknown }>]} Dialog
 */

/**
 * @param {TreeLab} element
 * @param {Dialog} dialog
 */
export function dialogButton(element, [name, text, load], isEnabled = true) {
  const failed = () =>
    element.openDialog(
      text,
      () => "This part of the site could not be fetched. Check the connection, and reload.",
    );
  const open = () =>
    element.session.unlessMoved(load()).then((tool) => tool?.open(element), failed);
  return html`<button name=${name} aria-haspopup="dialog" ?disabled=${!isEnabled} @click=${open}>${text}</button>`;
}
