/** The student's whole file: whose each function is, and downloading it. */

import { html, nothing } from "lit";
import { spec } from "#generated/labs/code.js";
import { download } from "../kit/download.js";
import { whyNotKept } from "../kit/stored.js";
import { isWorkKept, NAMES, work } from "./work.js";

/**
 * @import { View } from "#generated/labs/code.js"
 * @import { Workbench } from "./workbench.js"
 */

const FILE = "my_trees.py";

/**
 * @param {View} view
 * @param {Workbench} workbench
 * @returns {import("../kit/lab.js").Panel}
 */
export function filePanel(view, workbench) {
  const body = contents(view);
  return { id: "file", title: "Your file", height: 27, note: saveButton(view, workbench), body };
}

/**
 * Return a button that says what the file will hold before it is saved, since solutions are in it.
 * @param {View} view
 * @param {Workbench} workbench
 */
export function downloadButton(view, workbench) {
  const open = () =>
    view.openDialog(
      "Your file",
      () => html`${contents(view)}<p>${saveButton(view, workbench)}</p>`,
    );
  return html`<button name="file" @click=${open}>Download…</button>`;
}

export function storageNotice() {
  if (isWorkKept()) return nothing;
  return html`<p class="notice" role="status">${whyNotKept("code")}, so yours may last
    only until you leave. Download it, or copy it.</p>`;
}

/**
 * @param {View} view
 * @param {Workbench} workbench
 */
function saveButton(view, { runs }) {
  const save = () =>
    runs.wholeFile().then(
      (text) => download(FILE, text),
      ({ message }) => view.openDialog("No file", () => html`<p role="alert">${message}</p>`),
    );
  return html`<button name="save" class="primary" @click=${save}>Download ${FILE}</button>`;
}

/** @param {View} view */
function contents({ link }) {
  const { drafts, passed } = work();
  const line = (/** @type {string} */ name) => {
    const step = spec.steps.findIndex(({ set }) => set.write === name) + 1;
    const own = drafts[name] === passed[name] ? "✓ Yours" : "✓ Yours, as it last passed";
    return html`<tr><th scope="row">${link(name, `lab=code&step=${step}`)}</th>
      <td class=${name in passed ? "good" : "muted"}>${name in passed ? own : "The reference's, until yours passes"}</td></tr>`;
  };
  return html`<p class="note">One file that needs only numpy. Run it, and it grows, bags and boosts
      trees on the table in the picture.</p>
    <table class="functions"><tbody>${NAMES.map(line)}</tbody></table>`;
}
