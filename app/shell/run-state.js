/** What the page says of a run that is slow or was stopped, and of a preview. */

import { html, nothing } from "lit";
import { startUp } from "../runtime/shared-python.js";
import { percent } from "../widgets/format.js";
import { downloadText } from "./waiting.js";

/**
 * @import { TreeLab } from "./element.js"
 * @import { View } from "./view.js"
 */

/** A fit quicker than this shows no progress bar, which would only flicker. */
const PATIENCE_MS = 250;

/** @param {TreeLab} element */
const isSlow = ({ session: { run, failure } }) =>
  !failure &&
  run?.status === "working" &&
  (run.progress > 0 || run.activity) &&
  performance.now() - run.started > PATIENCE_MS;

/** @param {TreeLab} element */
export function progressBar(element) {
  const { shown, run, failure } = element.session;
  const share = shown?.isPreview ? startUp.loaded / startUp.total : run?.progress;
  return isSlow(element) || (shown?.isPreview && !failure)
    ? html`<progress class="working" aria-label="Progress" .value=${share}></progress>`
    : nothing;
}

/**
 * @param {TreeLab} element
 * @param {View | null} view
 */
export function runState(element, view) {
  const { session } = element;
  if (view && session.shown?.isPreview) {
    return html`<div class="running row"><span class="notice" data-preview>${session.shown.isComplete ? "Preview." : "Partial preview."} ${session.failure ? "" : downloadText()}</span></div>`;
  }
  const done = `${session.run?.activity || "Working"}: ${percent(session.run?.progress ?? 0)}`;
  if (isSlow(element)) {
    return html`<div class="running row"><span class="note">${done}</span><button name="stop" @click=${() => session.stop()}>Stop</button></div>`;
  }
  if (session.run?.status !== "stopped") return nothing;
  const what = session.isShowingRun ? "Partial result" : "Earlier settings shown";
  return html`<div class="running row"><span class="notice partial" role="status">${what}. Stopped at “${done}”</span>
    <button name="rerun" @click=${() => session.rerun()}>Run again</button></div>`;
}
