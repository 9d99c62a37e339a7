/** What stands in for the panels until Python has answered, or when it cannot. */

import { html } from "lit";
import { isTraceback } from "../runtime/errors.js";
import { startUp } from "../runtime/shared-python.js";
import { fixed } from "../widgets/format.js";
import { brief } from "./link.js";

/** @import { TreeLab } from "./element.js" */

/** Return how far the download of Python has come. */
export function downloadText() {
  const { loaded, total } = startUp;
  if (loaded >= total) return "Starting Python…";
  return loaded
    ? `Fetching Python: ${fixed(loaded / 1e6, 1)} of ${fixed(total / 1e6, 1)} MB`
    : "Fetching Python…";
}

/** @param {TreeLab} element */
export function waiting(element) {
  const { session } = element;
  if (session.lesson?.needsId) return session.lesson.entrance(element);
  if (session.failure) return html`<div class="waiting card">${failure(session)}</div>`;
  const share = startUp.isReady
    ? (session.run?.progress ?? 0)
    : (0.85 * startUp.loaded) / startUp.total;
  const text = startUp.isReady ? "Fitting…" : downloadText();
  return html`<div class="waiting card">
    <p>${session.run?.status === "stopped" ? "Stopped before the first result." : text}</p>
    <progress aria-label="Progress" .value=${share}></progress>
    <p class="note">Everything runs in your browser. No data leave it.</p>
  </div>`;
}

/** @param {import("./session.js").Session} session */
export function failure(session) {
  const retry = () => (session.needsReload ? location.reload() : session.rerun());
  if (isTraceback(session.failure)) {
    return html`<div class="notice bad" role="alert"><strong>This is a bug in Tree Lab, not in your data or settings.</strong>
      Please copy this into a report, with the link. <button @click=${retry}>Retry</button>
      <textarea class="traceback" readonly rows="5" aria-label="Traceback" .value=${session.failure}></textarea></div>`;
  }
  return html`<p class="notice bad" role="alert"><strong>${whatFailed(session)}</strong>
    <span class="lines">${session.failure}</span> <button @click=${retry}>Retry</button></p>`;
}

/** @param {import("./session.js").Session} session */
function whatFailed({ state, lessonName, run }) {
  if (lessonName && !state) return `The lesson “${brief(lessonName)}” could not be opened.`;
  if (!state) return "The lab could not start.";
  if (lessonName && !run) return "This step's data could not be loaded.";
  return startUp.isReady ? "That could not be computed." : "Python could not start.";
}
