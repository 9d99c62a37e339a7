/** What stands in for the panels until Python has answered, or when it cannot. */

import { html } from "lit";
import { isTraceback } from "../runtime/errors.js";
import { startUp } from "../runtime/shared-python.js";
import { fixed } from "../widgets/format.js";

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
export function waiting({ session }) {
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
  const retry = () => (session.state ? session.rerun() : location.reload());
  if (isTraceback(session.failure)) {
    return html`<div class="notice bad" role="alert"><strong>This is a bug in Tree Lab, not in your data or settings.</strong>
      Please copy this into a report, with the link. <button @click=${retry}>Retry</button>
      <textarea class="traceback" readonly rows="5" aria-label="Traceback" .value=${session.failure}></textarea></div>`;
  }
  return html`<p class="notice bad" role="alert">
    <strong>${!session.state ? "The lab could not start." : startUp.isReady ? "That could not be computed." : "Python could not start."}</strong>
    ${session.failure} <button @click=${retry}>Retry</button></p>`;
}
