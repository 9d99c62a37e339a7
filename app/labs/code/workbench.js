/** One element's editor, which keeps each function's text and undo history, and its runs. */

import { indentLess, indentMore } from "@codemirror/commands";
import { EditorView, editorState, markFailedLine } from "../kit/editor.js";
import { Runs } from "./runs.js";
import { keep, work } from "./work.js";

/**
 * @import { EditorState } from "@codemirror/state"
 * @import { Attempt, View } from "#generated/labs/code.js"
 */

/** @type {WeakMap<ShadowRoot, Workbench>} */
const workbenches = new WeakMap();

/**
 * Return the workbench of the element that a view is of, brought up to date.
 * @param {View} view
 */
export function workbenchOf(view) {
  const workbench = workbenches.get(view.host.root) ?? new Workbench(view);
  workbenches.set(view.host.root, workbench);
  workbench.follow(view);
  return workbench;
}

export class Workbench {
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  #name = "";
  /** The attempt whose line was last tinted. @type {Attempt | undefined} */
  #marked;
  #view;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
    this.runs = new Runs(view);
    this.editor = new EditorView({ root: view.host.root });
    this.reader = new EditorView({ root: view.host.root });
  }

  get code() {
    return this.editor.state.doc.toString();
  }

  /** Whether the code has changed since it was last run. */
  get isEdited() {
    return !!this.runs.shown && this.runs.shown.code !== this.code;
  }

  /** @param {View} view */
  follow(view) {
    this.#view = view;
    this.runs.follow(view);
    const name = view.settings.write;
    const draft = work().drafts[name] ?? view.result.starter;
    if (name !== this.#name || draft !== this.code) this.#open(name, draft);
    const { attempt } = this.runs.shown ?? {};
    if (attempt === this.#marked) return;
    this.#marked = attempt;
    markFailedLine(this.editor, (!this.isEdited && attempt?.fault?.lines[name]) || null);
  }

  run() {
    this.runs.run(this.code);
  }

  /** Put other code in the editor, and set the student's aside. @param {string} code */
  replaceCode(code) {
    const { editor } = this;
    keep("setAside", this.#name, this.code);
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: code } });
  }

  /** Do what a key of the row above a phone's keyboard says. @param {string} key */
  press(key) {
    const { editor } = this;
    if (key === "⇥") indentMore(editor);
    else if (key === "⇤") indentLess(editor);
    else editor.dispatch(editor.state.replaceSelection(key), { scrollIntoView: true });
    editor.focus();
  }

  /**
   * Return an element that shows some code which cannot be edited.
   * @param {string} code
   * @param {string} label
   */
  reading(code, label) {
    if (this.reader.state.doc.toString() !== code) this.reader.setState(editorState(code, label));
    return this.reader.dom;
  }

  /**
   * @param {string} name
   * @param {string} code
   */
  #open(name, code) {
    const { editor } = this;
    this.#states.set(this.#name, editor.state);
    this.#name = name;
    const earlier = this.#states.get(name);
    const onChange = (/** @type {string} */ changed) => {
      keep("drafts", name, changed);
      this.#view.host.redraw();
    };
    if (earlier?.doc.toString() === code) editor.setState(earlier);
    else editor.setState(editorState(code, `Your ${name}`, { onChange, onRun: () => this.run() }));
    // Typing replaces the starter's three dots, which a phone may have to scroll to.
    const blank = /\.\.\.\n$/.exec(this.code)?.index;
    if (blank !== undefined) editor.dispatch({ selection: { anchor: blank, head: blank + 3 } });
  }
}
