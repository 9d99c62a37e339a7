/** The Python panel, docked beside the lab: the lab's code, the student's own, and the reference. */

import { html, nothing } from "lit";
import styles from "../../../static/python-panel.css";
import { EditorView, editorState, markFailedLine } from "../../labs/kit/editor.js";
import { stored, whyNotKept } from "../../labs/kit/stored.js";
import { problemNotice } from "../dialog-state.js";
import { fileBehind } from "../tables/tables.js";
import { edits, labCode, SCRATCH } from "../tools/lab-code.js";
import { onScreen } from "../tools/on-screen.js";
import { output } from "./output.js";
import { Runner } from "./runner.js";

/**
 * @import { EditorState } from "@codemirror/state"
 * @import { TreeLab } from "../element.js"
 * @import { LabCode, Tab } from "../tools/lab-code.js"
 */

/** The code that Reset last took away, by tab. */
const setAside = stored("code-before-reset.v1");

/** @param {TreeLab} element */
export async function open(element) {
  if (element.dock) element.fold();
  else element.setDock(new Panel(element));
  await element.updateComplete;
  const dock = /** @type {HTMLElement | null} */ (element.renderRoot.querySelector(".dock"));
  dock?.focus({ preventScroll: true });
  dock?.scrollIntoView({ block: "nearest" });
}

class Panel {
  /** Whether the last edit will surely outlast the visit. */
  #isKept = true;
  styles = styles;
  /** @type {"lab" | "scratch" | "reference"} */
  #page = "lab";
  /** @type {LabCode | null} */
  #lab = null;
  /** Why there is no code for the lab. */
  #problem = "";
  /** The view that `#lab` was last asked for, and the arrival of its answer. */
  #asked = { view: "", arrival: Promise.resolve() };
  /**
   * Each tab's text, cursor and history, while it is out of the editor.
   * @type {Map<string, EditorState>}
   */
  #states = new Map();
  /** The tab that is in the editor. @type {Tab | null} */
  #loaded = null;
  #element;
  #editor;
  #source;
  #runner;

  /** @param {TreeLab} element */
  constructor(element) {
    const root = /** @type {ShadowRoot} */ (element.renderRoot);
    this.#element = element;
    this.#editor = new EditorView({ root });
    this.#source = new EditorView({ root });
    this.#runner = new Runner(
      () => element.requestUpdate(),
      (id, { code, outcome }) => {
        if (id === this.#loaded?.id && code === this.#code)
          markFailedLine(this.#editor, outcome?.failure?.line ?? null);
      },
    );
  }

  close() {
    this.#runner.close();
    this.#editor.destroy();
    this.#source.destroy();
  }

  get #tab() {
    return { lab: this.#lab?.tab, scratch: SCRATCH, reference: undefined }[this.#page];
  }

  get #code() {
    return this.#editor.state.doc.toString();
  }

  /** Fetch the code for the picture on screen, once that has come to rest. */
  #followLab() {
    const element = this.#element;
    const { shown, isSettled, isInDrag } = element.session;
    if (!shown || shown.isPreview || isInDrag || (this.#asked.view && !isSettled)) return;
    const view = JSON.stringify([onScreen(element).view, shown.serial]);
    if (view === this.#asked.view) return;
    /** @type {(lab: LabCode | null, problem: string) => void} */
    const take = (lab, problem) => {
      if (view !== this.#asked.view) return;
      if (lab && lab.reference !== this.#lab?.reference)
        this.#source.setState(editorState(lab.reference, "The reference's source"));
      [this.#lab, this.#problem] = [lab, problem];
      this.#loadTab();
      element.requestUpdate();
    };
    const arrival = labCode(element).then(
      (lab) => take(lab, ""),
      (error) => take(null, error.message),
    );
    this.#asked = { view, arrival };
  }

  /** Put the present tab in the editor. Code that has not been edited follows the lab. */
  #loadTab() {
    const tab = this.#tab;
    if (!tab) return;
    if (this.#loaded) this.#states.set(this.#loaded.id, this.#editor.state);
    this.#loaded = tab;
    const code = edits.read()?.[tab.id] ?? tab.code;
    const kept = this.#states.get(tab.id);
    const editing = { onChange: () => this.#keepEdit(), onRun: () => this.#run() };
    const state = kept && `${kept.doc}` === code ? kept : editorState(code, "Your code", editing);
    if (state !== this.#editor.state) this.#editor.setState(state);
  }

  #keepEdit() {
    const [tab, code] = [this.#loaded, this.#code];
    if (tab)
      this.#isKept = edits.write({
        ...edits.read(),
        [tab.id]: code === tab.code ? undefined : code,
      });
    this.#element.requestUpdate();
  }

  /**
   * Put other code in the editor, and set any edited code aside.
   * @param {Tab} tab
   * @param {string} code
   */
  #replaceCode(tab, code) {
    const before = this.#code;
    setAside.write({ ...setAside.read(), [tab.id]: before === tab.code ? undefined : before });
    this.#editor.dispatch({ changes: { from: 0, to: before.length, insert: code } });
    this.#editor.focus();
  }

  async #run() {
    // Run may be pressed just as the code for new settings is on its way.
    const isFollowing = this.#page === "lab" && this.#code === this.#loaded?.code;
    await this.#runner.run(async () => {
      if (isFollowing) await this.#asked.arrival;
      const file = fileBehind(this.#element.session.shown?.values ?? {});
      return { id: this.#loaded?.id ?? "", code: this.#code, file };
    });
  }

  async #leave() {
    const element = this.#element;
    element.setDock(null);
    await element.updateComplete;
    /** @type {HTMLElement | null} */ (
      element.renderRoot.querySelector("[name=python], [name=tools]")
    )?.focus();
  }

  render() {
    this.#followLab();
    /** @type {(page: "lab" | "scratch" | "reference", title: string) => unknown} */
    const tab = (page, title) => {
      const show = () => {
        this.#page = page;
        this.#loadTab();
        this.#element.requestUpdate();
      };
      return html`<button aria-pressed=${page === this.#page} @click=${show}>${title}</button>`;
    };
    return html`<section class="dock python" aria-label="Python panel" tabindex="-1">
      <div class="head row"><h2>Python</h2>
        <div class="tabs">${tab("lab", "This lab")}${tab("scratch", SCRATCH.title)}${tab("reference", "Reference")}</div>
        <button @click=${() => this.#leave()}>Close</button>
      </div>${this.#body()}
    </section>`;
  }

  #body() {
    const tab = this.#tab;
    if (tab) return this.#workbench(tab);
    if (this.#problem) return problemNotice(this.#problem);
    if (!this.#lab) return html`<p class="note" role="status">Fetching the code…</p>`;
    return html`<p class="note">What the lab is checked against: ${this.#lab.files.join(", ")}</p>
      <div class="code source card">${this.#source.dom}</div>`;
  }

  /** @param {Tab} tab */
  #workbench(tab) {
    const runner = this.#runner;
    const isEdited = this.#code !== tab.code;
    const earlier = setAside.read()?.[tab.id];
    const about = isEdited
      ? "Your edited code. Reset gives the code for the present settings."
      : "This code follows the lab, until you edit it.";
    return html`${tab === SCRATCH ? nothing : html`<p class="note">${about}</p>`}
      ${isEdited && !this.#isKept ? html`<p class="notice at-risk" role="status">${whyNotKept("code")}. To keep yours, download it under Export.</p>` : nothing}
      <div class="code card">${this.#editor.dom}</div>
      <div class="row">
        <button class="primary" aria-disabled=${runner.isRunning} aria-keyshortcuts="Control+Enter"
          @click=${() => this.#run()}>Run</button>
        <button ?disabled=${!runner.isRunning} @click=${() => runner.stop()}>Stop</button>
        <button class="end" ?disabled=${earlier === undefined} @click=${() => this.#replaceCode(tab, earlier)}
          title="Bring back the code that Reset took away">Undo reset</button>
        <button ?disabled=${!isEdited} @click=${() => this.#replaceCode(tab, tab.code)}>Reset</button>
      </div>
      ${output(runner, tab.id, this.#code)}`;
  }
}
