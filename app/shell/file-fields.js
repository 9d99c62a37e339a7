/** Fields that take a file: one that is chosen, or cells that are pasted. */

import { html } from "lit";
import { inputOf } from "../labs/kit/fields.js";

/** @typedef {(name: string, blob: Blob) => unknown} OnFile */

export const PASTED_NAME = "pasted.txt";

/**
 * @param {string} text
 * @param {OnFile} onFile
 */
export function fileButton(text, onFile) {
  const choose = (/** @type {Event} */ event) => {
    const input = inputOf(event);
    const [file] = input.files ?? [];
    if (file) onFile(file.name, file);
    input.value = "";
  };
  const ask = (/** @type {Event} */ event) =>
    /** @type {any} */ (event.currentTarget).nextElementSibling.click();
  return html`<button @click=${ask}>${text}</button><input type="file" hidden @change=${choose}>`;
}

/** @param {OnFile} onFile */
export function pasteField(onFile) {
  const take = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    onFile(...pasted(event.clipboardData));
  };
  return html`<input type="text" aria-label="Paste a table here" placeholder="or paste cells here" @paste=${take}>`;
}

/**
 * Return the text on a clipboard as a file.
 * @param {DataTransfer | null} clipboard
 * @returns {Parameters<OnFile>}
 */
export const pasted = (clipboard) => [
  PASTED_NAME,
  new Blob(["\ufeff", clipboard?.getData("text/plain") ?? ""]),
];
