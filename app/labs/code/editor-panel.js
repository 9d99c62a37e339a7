/** The editor's panel: the code, the buttons that go with it, and what the checks said. */

import { html, nothing } from "lit";
import { downloadButton } from "./file-panel.js";
import { badge, report, summary } from "./report.js";
import { work } from "./work.js";

/**
 * @import { View } from "#generated/labs/code.js"
 * @import { Workbench } from "./workbench.js"
 */

/** What Python needs most, and a phone's keyboard hides. */
const KEYS = [..."⇥⇤()[]:=<*-_"];
/** @type {Record<string, string>} */
const KEY_NAMES = { "⇥": "Indent", "⇤": "Outdent" };

/** A button that took the focus would close a phone's keyboard. @param {Event} event */
const keepFocus = (event) => event.preventDefault();

/**
 * @param {View} view
 * @param {Workbench} workbench
 * @returns {import("../kit/lab.js").Panel}
 */
export function editorPanel(view, workbench) {
  const isPhone = view.size === "phone";
  const details = () => view.openDialog("The check", () => report(view, workbench, true));
  const more = () => view.openDialog(view.settings.write, () => buttons(view, workbench));
  const key = (/** @type {string} */ sign) =>
    html`<button tabindex="-1" aria-label=${KEY_NAMES[sign] ?? sign} @click=${() => workbench.press(sign)}>${sign}</button>`;
  return {
    id: "editor",
    title: isPhone ? "Code" : `Your ${view.settings.write}`,
    height: 27,
    note: html`${badge(view, workbench, details)}
      ${isPhone ? html`<button name="help" @click=${more}>Help</button>` : nothing}${runButton(view, workbench)}`,
    body: html`<div class="source">${workbench.editor.dom}</div>
      <div class="signs" @mousedown=${keepFocus}>${KEYS.map(key)}</div>
      <div class="verdict" role="status" aria-busy=${workbench.runs.isRunning}>
        ${isPhone ? summary(view, workbench, details) : report(view, workbench, false)}</div>
      ${isPhone ? nothing : buttons(view, workbench)}`,
  };
}

/**
 * @param {View} view
 * @param {Workbench} workbench
 */
function runButton({ size, settings }, workbench) {
  const { runs, editor } = workbench;
  const press = () => {
    if (size === "phone") editor.contentDOM.blur(); // the keyboard would hide the picture
    if (runs.isSlow) runs.stop();
    else workbench.run();
  };
  const action = runs.isSlow ? "Stop" : "Run";
  return html`<button name="run" class="primary" aria-label="${action} ${settings.write}"
    title="Ctrl+Enter, or Shift+Enter" @mousedown=${keepFocus}
    @click=${press}>${action}</button>`;
}

/**
 * @param {View} view
 * @param {Workbench} workbench
 */
function buttons(view, workbench) {
  const { starter, solution, given } = view.result;
  const { passed, setAside } = work();
  const name = view.settings.write;
  const isStarter = workbench.code === starter;
  const earlier = [starter, workbench.code].includes(setAside[name]) ? undefined : setAside[name];
  const best = [workbench.code, earlier].includes(passed[name]) ? undefined : passed[name];
  /** @type {(title: string, about: string, code: string) => () => void} */
  const showing = (title, about, code) => () =>
    view.openDialog(
      title,
      () =>
        html`<p>${about}</p><div class="source reading">${workbench.reading(code, title)}</div>`,
    );
  const showGiven = showing(
    "What you are given",
    "Every step has these, and the functions of the steps before it.",
    given,
  );
  const showSolution = showing(
    `The reference's ${name}`,
    "This is one way to write it. Any other that is as good passes too.",
    solution,
  );
  return html`<div class="aids row">
    <button name="given" @click=${showGiven}>Given code</button>
    <button name="solution" @click=${showSolution}>${name in passed ? "Compare solutions" : "Show a solution"}</button>
    ${downloadButton(view, workbench)}
    <button name="reset" ?disabled=${isStarter} @click=${() => workbench.replaceCode(starter)}>Reset</button>
    ${earlier === undefined ? nothing : html`<button name="unreset" @click=${() => workbench.replaceCode(earlier)}>Restore earlier code</button>`}
    ${best === undefined ? nothing : html`<button name="passed" @click=${() => workbench.replaceCode(best)}>Restore what passed</button>`}
  </div>`;
}
