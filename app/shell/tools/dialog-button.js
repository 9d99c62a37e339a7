/** Dialogs whose code is fetched when they are first opened. */

import { html } from "lit";

/**
 * @import { TreeLab } from "../element.js"
 * @typedef {[name: string, text: string, load: () => Promise<{ open: (element: TreeLab) => unknown }>]} Dialog
 */

const UNFETCHED = "This part of the site could not be fetched. Check the connection, and reload.";

/**
 * Return a part of the site once it has come; if it cannot, say so in a dialog and return nothing.
 * @template T
 * @param {TreeLab} element
 * @param {string} title
 * @param {Promise<T>} part
 */
export const fetched = (element, title, part) =>
  part.catch(() => void element.openDialog(title, () => UNFETCHED));

/**
 * @param {TreeLab} element
 * @param {Dialog} dialog
 */
export function dialogButton(element, [name, text, load], isEnabled = true) {
  const open = async () =>
    (await element.session.unlessMoved(fetched(element, text, load())))?.open(element);
  return html`<button name=${name} aria-haspopup="dialog" ?disabled=${!isEnabled} @click=${open}>${text}</button>`;
}
