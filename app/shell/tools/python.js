/** The Python panel: the lab's code, to edit and run beside the reference. */

import { html, nothing } from "lit";
import { EditorView, editorState } from "../../labs/kit/editor.js";
import { stored } from "../../labs/kit/stored.js";
import { consolePython, runCode, stopCode } from "../../runtime/console.js";
import { subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";
import { fileBehind } from "../tables/tables.js";
import { edits, labCode } from "./lab-code.js";

/**
 * @import { TreeLab } from "../element.js"
 * @import { Outcome } from "../../runtime/console.js"
 * @import { Tab } from "./lab-code.js"
 */

/** The code that Reset last took away, by tab. */
const setAside = stored("code-before-reset.v1");

/** @param {TreeLab} element */
export async function open(element) {
  consolePython();
  try {
    const code = await element.session.unlessMoved(labCode(element));
    if (!code) return;
    const panel = new Panel(element, code);
    element.openDialog(
      "Python",
      () => panel.render(),
      "full",
      () => panel.close(),
    );
  } catch (error) {
    element.openDialog(
      "Python",
      () => html`<p class="notice bad" role="alert">${/** @type {Error} */ (error).message}</p>`,
    );
  }
}

class Panel {
  /** @type {Outcome | null} */
  outcome = null;
  isRunning = false;

  /** @param {TreeLab} element @param {import("./lab-code.js").LabCode} code */
  constructor(element, { tabs, reference, files }) {
    const root = /** @type {ShadowRoot} */ (element.renderRoot);
    this.element = element;
    this.files = files;
    this.tabs = tabs;
    this.tab = this.tabs[0];
    this.editor = new EditorView({ root });
    // Escape frees the Tab key here, and must not close the dialog as well.
    this.editor.dom.addEventListener(
      "keydown",
      (event) => event.key === "Escape" && event.preventDefault(),
    );
    this.source = new EditorView({ root, state: editorState(reference, "The reference's source") });
    this.#show(this.tab);
  }

  close() {
    if (this.isRunning) stopCode();
    this.editor.destroy();
    this.source.destroy();
  }

  /** @param {Tab} tab */
  #show(tab) {
    Object.assign(this, { tab, outcome: null });
    const onChange = (/** @type {string} */ code) => {
      edits.write({ ...edits.read(), [tab.id]: code === tab.code ? undefined : code });
      this.element.requestUpdate();
    };
    const code = edits.read()?.[tab.id] ?? tab.code;
    this.editor.setState(editorState(code, "Your code", { onChange, onRun: () => this.#run() }));
    this.element.requestUpdate();
  }

  /** Put other code in the editor, and set any edited code aside. @param {string} code */
  #replaceCode(code) {
    const { editor, tab } = this;
    const before = editor.state.doc.toString();
    setAside.write({ ...setAside.read(), [tab.id]: before === tab.code ? undefined : before });
    editor.dispatch({ changes: { from: 0, to: before.length, insert: code } });
    editor.focus();
  }

  async #run() {
    if (this.isRunning) return;
    /** @type {Outcome} */
    const sofar = { printed: "", trees: [], error: null };
    Object.assign(this, { isRunning: true, outcome: sofar });
    this.element.requestUpdate();
    const onPrint = (/** @type {string} */ text) => {
      sofar.printed += text;
      this.element.requestUpdate();
    };
    const file = fileBehind(this.element.session.shown?.values ?? {});
    this.outcome = await runCode(this.editor.state.doc.toString(), file, onPrint).catch(
      (error) => ({ ...sofar, error: error.message }),
    );
    this.isRunning = false;
    this.element.requestUpdate();
  }

  render() {
    const isEdited = this.editor.state.doc.toString() !== this.tab.code;
    const isLab = this.tab === this.tabs[0];
    const earlier = setAside.read()?.[this.tab.id];
    const tab = (/** @type {Tab} */ each) =>
      html`<button aria-pressed=${each === this.tab} @click=${() => this.#show(each)}>${each.title}</button>`;
    return html`<div class="row fields">
        ${this.tabs.map(tab)}
        <button class="end" ?disabled=${earlier === undefined} @click=${() => this.#replaceCode(earlier)}
          title="Bring back the code that Reset took away">Undo reset</button>
        <button ?disabled=${!isEdited} @click=${() => this.#replaceCode(this.tab.code)}>Reset</button>
        <button ?disabled=${!this.isRunning} @click=${stopCode}>Stop</button>
        <button class="primary" aria-disabled=${this.isRunning} @click=${() => this.#run()}>Run</button>
      </div>
      <div class="python">
        <div class="pane"><h3>${isLab && isEdited ? "Your edited code. Reset gives the code for the present settings." : "Your code"}</h3>
          <div class="code card">${this.editor.dom}</div></div>
        <div class="pane output"><h3>Output</h3>${this.#output()}</div>
        <div class="pane source"><h3>The reference: ${this.files.join(", ")}</h3>
          <div class="code card">${this.source.dom}</div></div>
      </div>
      <p class="note">Ctrl+Enter runs. Escape, then Tab, leaves the editor. <code>await micropip.install(…)</code>
        works after <code>import micropip</code>; a package that is not served with this site needs the network.</p>`;
  }

  #output() {
    const { printed = "", error, trees = [] } = this.outcome ?? {};
    const hint = this.isRunning
      ? "Running…"
      : this.outcome
        ? "The code printed nothing."
        : "Press Run.";
    const tree = (/** @type {Outcome["trees"][0]} */ { tree, scene }) =>
      html`<tree-lab-figure .figure=${treeFigure({ subtree: subtreeOf(tree), scene })}></tree-lab-figure>`;
    return html`<div class="printed card" tabindex="0" role="log" aria-label="Output" aria-busy=${this.isRunning}>
      ${printed || error || trees.length ? html`<pre>${printed}</pre>` : html`<span class="muted">${hint}</span>`}
      ${error ? html`<pre class="bad">${error}</pre>` : nothing}${trees.map(tree)}</div>`;
  }
}
