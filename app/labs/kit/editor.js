/** A CodeMirror editor for Python, in the page's own colours. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const COLORS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--series-4)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--cv)" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "700" },
]);

const LOOK = EditorView.theme({
  "&": { height: "100%", fontSize: "0.86em" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--code)" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--paper)", color: "var(--muted)", border: "0" },
  ".cm-failed": { background: "color-mix(in srgb, var(--bad) 14%, transparent)" },
});

/** A line that wraps carries on beneath its own start, since indentation means something in Python. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    Array.from({ length: doc.lines }, (_, i) => {
      const { from, text } = doc.line(i + 1);
      const hang = `${Math.min(text.length - text.trimStart().length, 24) + 2}ch`;
      const style = `padding-left: calc(6px + ${hang}); text-indent: -${hang}`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  ),
);

/** @type {import("@codemirror/state").StateEffectType<number | null>} */
const setFailedLine = StateEffect.define();

/** The line at which the code failed, until the code changes. */
const failedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { docChanged, effects, newDoc }) {
    const effect = effects.find((each) => each.is(setFailedLine));
    if (!effect) return docChanged ? Decoration.none : marks;
    if (!effect.value || effect.value > newDoc.lines) return Decoration.none;
    const { from } = newDoc.line(effect.value);
    return Decoration.set(Decoration.line({ class: "cm-failed" }).range(from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Tint the line at which the code failed, and bring it into view; with null, clear the tint.
 * @param {EditorView} view
 * @param {number | null} line
 */
export function markFailedLine(view, line) {
  const { doc } = view.state;
  const reveal = line && line <= doc.lines ? [EditorView.scrollIntoView(doc.line(line).from)] : [];
  view.dispatch({ effects: [setFailedLine.of(line), ...reveal] });
}

/**
 * Return an editor's state; without `editing`, the text can only be read.
 * @param {string} doc
 * @param {string} label
 * @param {{ onChange: (code: string) => void, onRun: () => void }} [editing]
 */
export function editorState(doc, label, editing) {
  const run = () => {
    editing?.onRun();
    return true;
  };
  const keys = [
    { key: "Mod-Enter", run },
    { key: "Shift-Enter", run },
    indentWithTab,
    ...defaultKeymap,
    ...historyKeymap,
  ];
  const onChange = EditorView.updateListener.of(({ docChanged, state }) => {
    if (docChanged) editing?.onChange(state.doc.toString());
  });
  const extensions = [
    LOOK,
    pythonLanguage,
    syntaxHighlighting(COLORS),
    EditorView.lineWrapping,
    hangingIndent,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    editing
      ? [
          lineNumbers(),
          failedLine,
          history(),
          bracketMatching(),
          indentUnit.of("    "),
          keymap.of(keys),
          onChange,
        ]
      : EditorState.readOnly.of(true),
  ];
  return EditorState.create({ doc, extensions });
}

export { EditorView };
