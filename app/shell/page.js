/** The whole of a lab's screen, as a function of its element's state. */

import { html, nothing } from "lit";
import { datasetOf } from "../labs/shared/data.js";
import { percent } from "../widgets/format.js";
import { control, controlsIn } from "./controls.js";
import { labLink, lesson, sidebar } from "./navigation.js";
import { failure, panelGrid, waiting } from "./panels.js";

/**
 * @import { TreeLab } from "./element.js"
 * @typedef {import("../labs/shared/lab.js").View<any, any>} View
 */

/** A fit quicker than this shows no progress bar, which would only flicker. */
const PATIENCE_MS = 250;

/** Return what the lab on screen may see and do, once it has a result. @param {TreeLab} element @returns {View | null} */
export function viewOf(element) {
  const { session } = element;
  const { shown } = session;
  if (!shown || shown.id !== session.state?.id) return null;
  return {
    result: shown.result,
    settings: shown.values,
    dataset: datasetOf(shown.values),
    isComplete: shown.isComplete,
    set: (changes, isFinal) => session.set(changes, isFinal),
    ui: session.ui,
    setUi: (changes) => session.setUi(changes),
    control: (key) => control(element, key),
    openDialog: (title, body) => element.openDialog(title, body),
    link: (text, lab, settings) => labLink(element, text, lab, settings),
  };
}

/** @param {TreeLab} element */
export function page(element) {
  const { session } = element;
  const lab = session.state?.lab;
  const view = viewOf(element);
  const layout = view && (typeof lab?.layout === "function" ? lab.layout(view) : lab?.layout);
  const notes = [...session.problems, ...(view?.result.notes ?? [])];
  const content = html`
    <div class="heading">
      <h1>${lab?.question ?? "Tree Lab"}</h1>
      ${runState(element)}
    </div>
    ${element.hides("lesson") ? nothing : lesson(element, view)}
    ${element.hides("controls") ? nothing : controlBar(element, view)}
    <div role="status" class=${notes.length ? "notice" : "unseen"}>${notes.join(" ")}</div>
    ${view && session.failure ? failure(session) : nothing}
    ${view && lab?.alert?.(view)}
    ${view && lab && layout ? panelGrid(element, lab.panels(view), layout, progress(element)) : waiting(element)}`;
  return html`<div class="app ${element.isDark ? "dark" : ""} ${layout?.scrolls ? "scrolls" : ""}">
    ${element.hides("nav") ? nothing : sidebar(element)}
    <div class="main" role=${element.isPage ? "main" : nothing}>${content}</div>
    ${dialog(element)}
  </div>`;
}

/** @param {TreeLab} element */
const isSlow = ({ session: { run, failure } }) =>
  !failure &&
  run?.status === "working" &&
  run.progress > 0 &&
  performance.now() - run.started > PATIENCE_MS;

/** @param {TreeLab} element */
function progress(element) {
  const share = element.session.run?.progress;
  return isSlow(element)
    ? html`<progress class="working" aria-label="Progress" .value=${share}></progress>`
    : nothing;
}

/** @param {TreeLab} element */
function runState(element) {
  const { session } = element;
  const done = percent(session.run?.progress ?? 0);
  if (isSlow(element)) {
    return html`<span class="note">${done} done</span><button name="stop" @click=${() => session.stop()}>Stop</button>`;
  }
  if (session.run?.status !== "stopped") return nothing;
  const what = session.isShowingRun ? "Partial result" : "Earlier settings shown";
  return html`<span class="notice partial" role="status">${what}: stopped at ${done}</span>
    <button name="rerun" @click=${() => session.rerun()}>Run again</button>`;
}

/** @param {TreeLab} element @param {View | null} view */
function controlBar(element, view) {
  const folded = element.hides("more") ? [] : controlsIn(element, "more");
  const isOpen = element.open === "more";
  const more = html`<button name="more" aria-expanded=${isOpen} @click=${() => element.toggle("more")}>
      More <span aria-hidden="true">▾</span></button>
    ${isOpen ? html`<div class="more card">${folded}</div>` : nothing}`;
  const actions = view && !element.hides("actions") && element.session.state?.lab.actions?.(view);
  return html`<div class="controls row">
    ${controlsIn(element, "bar")}${folded.length ? more : nothing}
    ${actions ? html`<div class="actions row">${actions}</div>` : nothing}
  </div>`;
}

/** @param {TreeLab} element */
function dialog(element) {
  if (!element.dialog) return nothing;
  const { title, body, size } = element.dialog;
  const close = () => element.closeDialog();
  return html`<dialog class="card ${size}" aria-label=${title} @close=${close}>
    <div class="row"><h2>${title}</h2><button @click=${close}>Close</button></div>
    ${body()}
  </dialog>`;
}
