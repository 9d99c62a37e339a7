/** A CodeMirror editor for Python, in the page's own colours. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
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
});

/**
 * Return an editor's state; without `editing`, the text can only be read.
 * @param {string} doc @param {string} label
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
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    editing
      ? [
          lineNumbers(),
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
