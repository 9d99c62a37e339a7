/** The ways in for a student's own table: a file chosen, dropped or pasted. */

import { html } from "lit";

/** @import { TreeLab } from "../element.js" */

/** @param {TreeLab} element @param {string} name @param {Blob} blob */
async function openTable(element, name, blob) {
  const { previewFile } = await import("./preview.js");
  await previewFile(element, name, blob);
}

/** @param {TreeLab} element @param {string} text */
export function openButton(element, text) {
  const choose = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const [file] = input.files ?? [];
    if (file) openTable(element, file.name, file);
    input.value = "";
  };
  const ask = (/** @type {Event} */ event) =>
    /** @type {any} */ (event.currentTarget).nextElementSibling.click();
  return html`<button @click=${ask}>${text}</button><input type="file" hidden @change=${choose}>`;
}

/** A box to paste into, for touch screens, which cannot paste onto a page. @param {TreeLab} element */
export function pasteBox(element) {
  const take = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    openPasted(element, event.clipboardData?.getData("text/plain") ?? "");
  };
  return html`<input type="text" aria-label="Paste a table here" placeholder="or paste cells here" @paste=${take}>`;
}

/** @param {TreeLab} element @param {string} text */
const openPasted = (element, text) => openTable(element, "pasted.txt", new Blob(["\ufeff", text]));

/** @param {TreeLab} element @param {AbortSignal} signal */
export function watchForTables(element, signal) {
  // Where the course is at hand, a lab with no data of its own passes the table on to one that has.
  const canPassOn = () => element.isPage && !element.hides("nav");
  const isWelcome = () =>
    !element.hides("own") && (!!element.session.state?.lab.settings.data || canPassOn());
  /** @param {DragEvent} event */
  const onDrag = (event) => {
    if (!isWelcome() || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file) openTable(element, file.name, file);
  };
  element.addEventListener("dragover", onDrag, { signal });
  element.addEventListener("drop", onDrag, { signal });

  /** @param {Event} event */
  const onPaste = (event) => {
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    if (
      !isWelcome() ||
      element.dialog ||
      target.isContentEditable ||
      target.matches?.("input, textarea")
    )
      return;
    const { clipboardData } = /** @type {ClipboardEvent} */ (event);
    const [text, file] = [
      clipboardData?.getData("text/plain").trim() ?? "",
      clipboardData?.files[0],
    ];
    if (text.includes("\n")) openPasted(element, clipboardData?.getData("text/plain") ?? "");
    else if (file) openTable(element, file.name, file);
  };
  (element.isPage ? document : element).addEventListener("paste", onPaste, { signal });
}
