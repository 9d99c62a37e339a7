/** The dialog that downloads and restores the student's progress. */

import { html, nothing } from "lit";
import { answers } from "../../labs/claims/answers.js";
import { LABS } from "../../labs/index.js";
import { download } from "../../labs/kit/download.js";
import { whyNotKept } from "../../labs/kit/stored.js";
import { fileButton } from "../file-fields.js";
import { doneLabs } from "../navigation.js";
import { progress, record } from "../progress.js";
import { progressText, restoreProgress } from "../progress-file.js";

/** @param {import("../element.js").TreeLab} element */
export function open(element) {
  let isKept = record({});
  /** @type {unknown} */
  let outcome = nothing;
  const restore = async (/** @type {Blob} */ file) => {
    try {
      isKept = await restoreProgress(file);
      element.session.resumePlace = progress().place;
      outcome = html`<p class="notice">Restored, and added to what was here.</p>`;
    } catch (error) {
      outcome = html`<p class="notice bad">${/** @type {Error} */ (error).message} Nothing was changed.</p>`;
    }
    element.requestUpdate();
  };
  const body = () => html`
    <p class="tally">Labs done: <strong>${doneLabs().length} of ${LABS.length}</strong>.
      Questions answered: <strong>${Object.keys(progress().answers).length}</strong>.
      Claims answered: <strong>${Object.keys(answers()).length}</strong>.</p>
    <p>${isKept ? "This is kept in this browser only." : `${whyNotKept("progress")}, so it may last only until you leave.`}
      Download it to keep a copy or to carry on elsewhere. The file holds none of your tables or code.</p>
    <div class="row fields">
      <button class="primary" @click=${() => download("tree-lab-progress.json", progressText())}>Download</button>
      ${fileButton("Restore from a file…", (_, file) => restore(file))}
    </div>
    <div role="status">${outcome}</div>
    <p class="note">Restoring erases nothing. Where both have an answer, the one here stays.</p>`;
  element.openDialog("Your progress", body);
}
