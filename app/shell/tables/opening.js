/** The ways in for a student's own table: a file chosen, dropped or pasted. */

import { fileButton, pasted, pasteField } from "../file-fields.js";
import { takeLessonFiles } from "../lesson/dropping.js";
import { fetched } from "../tools/dialog-button.js";

/** @import { TreeLab } from "../element.js" */

/**
 * @param {TreeLab} element
 * @param {string} name
 * @param {Blob} blob
 */
async function openTable(element, name, blob) {
  (await fetched(element, name, import("./import-dialog.js")))?.importFile(element, name, blob);
}

/**
 * @param {TreeLab} element
 * @param {string} text
 */
export const openButton = (element, text) =>
  fileButton(text, (name, blob) => openTable(element, name, blob));

/**
 * A box to paste into, for touch screens, which cannot paste onto a page.
 * @param {TreeLab} element
 */
export const pasteBox = (element) => pasteField((name, blob) => openTable(element, name, blob));

/**
 * @param {TreeLab} element
 * @param {AbortSignal} signal
 */
export function watchForTables(element, signal) {
  // Where the course is at hand, a lab with no data of its own passes the table on to one that has.
  const canPassOn = () => element.isPage && !element.hides("nav");
  const isWelcome = () =>
    !element.hides("own") && (!!element.session.state?.lab.settings.data || canPassOn());
  /** @param {DragEvent} event */
  const onDrag = (event) => {
    const takesLessons = element.isPage || !!element.session.lessonName;
    if (!(isWelcome() || takesLessons) || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const files = event.type === "drop" ? [...event.dataTransfer.files] : [];
    if (takeLessonFiles(element, files)) return;
    if (files.length && isWelcome()) openTable(element, files[0].name, files[0]);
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
    if (text.includes("\n")) openTable(element, ...pasted(clipboardData));
    else if (file) openTable(element, file.name, file);
  };
  (element.isPage ? document : element).addEventListener("paste", onPaste, { signal });
}
