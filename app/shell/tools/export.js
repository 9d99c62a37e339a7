/** Taking results away: pictures, the model, and code that gives the same numbers natively. */

import { html, nothing } from "lit";
import { download } from "../../labs/shared/download.js";
import { provide } from "../../runtime/console.js";
import { Python } from "../../runtime/python.js";
import { tableFigure } from "../../widgets/table-figure.js";
import { tableOf } from "../tables/tables.js";
import { viewOf } from "../view.js";
import { labCode } from "./lab-code.js";
import { asCsv, showNumbers } from "./numbers.js";
import { asPng, asSvg } from "./pictures.js";

/**
 * @import { TreeLab } from "../element.js"
 * @import { Panel } from "../../labs/shared/lab.js"
 * @typedef {{ text?: string, dot?: string, json?: string, predictions?: { head: string[], columns: ArrayLike<any>[] }, problem?: string }} Files
 */

const NEEDS =
  "Made with Tree Lab. It needs the treelab package: pip install its wheel or its folder.";

/** @param {string} text @param {() => unknown} save */
const button = (text, save) => html`<button @click=${save}>${text}</button>`;

/** @param {string} title @param {unknown} content */
const line = (title, content) =>
  html`<tr><th scope="row">${title}</th><td><div class="row">${content}</div></td></tr>`;

/** @param {TreeLab} element */
export function open(element) {
  const { id = "", values = {}, lab } = element.session.shown ?? {};
  const file = tableOf(values)?.file ?? null;
  const script = labCode(element).then((code) => code.script);
  // A Python of its own, so that neither a student's code nor a long fit can get in the way.
  const python = new Python();
  /** @type {Files | null} */
  let files = null;
  Promise.all([script, python.started])
    .then(([code]) => provide(python, code, file).then(() => python.call("model_files", code)))
    .catch((error) => ({ problem: error.message.trim().split("\n").at(-1) }))
    .then((answer) => {
      files = answer;
      stop();
      element.requestUpdate();
    });
  const stop = () => python.stop(new Error("Closed."));

  const needs = `${NEEDS}${file ? " Keep the table's file in the same folder." : ""}`;
  const body = () => {
    const view = viewOf(element);
    const panels = (view && lab?.panels(view)) || [];
    return html`<table class="exports"><tbody>
      ${panels.map((panel) => pictureLine(element, panel, view?.result.scene?.response))}
      ${modelLines(id, files)}
      ${line("This lab as code", [
        button("Script", async () => download(`${id}_lab.py`, `# ${needs}\n\n${await script}`)),
        button("Notebook", async () =>
          download(`${id}_lab.ipynb`, notebook(`# ${lab?.question}\n\n${needs}`, await script)),
        ),
      ])}
    </tbody></table>`;
  };
  element.openDialog("Export", body, "narrow", stop);
}

/** @param {TreeLab} element @param {Panel} panel @param {import("../../widgets/palette.js").Response} [response] */
function pictureLine(element, panel, response) {
  const card = element.renderRoot.querySelector(`[data-panel="${panel.id}"]`);
  if (!card) return nothing;
  const name = `${element.session.shown?.id}-${panel.id}`;
  const shown = panel.figure ?? tableFigure(card.querySelector("table"));
  if (!shown) return nothing;
  const source = () => {
    const [note, foot] = [".head .note", ".body p.note"].map((each) =>
      card.querySelector(`:scope > ${each}`),
    );
    const key = (note?.querySelector(".legend") && response) || null;
    return {
      figure: shown,
      card,
      title: panel.title,
      note: wordsOf(note),
      foot: wordsOf(foot),
      response: key,
    };
  };
  return line(panel.title, [
    button("PNG", async () => download(`${name}.png`, await asPng(source()))),
    button("SVG", () => download(`${name}.svg`, asSvg(source()))),
    button("Numbers", () => showNumbers(element, { ...panel, figure: shown })),
  ]);
}

/** Return a note's sentences, less any that ask for a click. @param {Element | null} note */
function wordsOf(note) {
  const words = note?.querySelector("button, select, input") ? "" : (note?.textContent ?? "");
  return words
    .replace(/\s+/g, " ")
    .replace(/(Click|Drag|Choose) [^.·]*[.·]?/g, "")
    .trim();
}

/** @param {string} id @param {Files | null} files */
function modelLines(id, files) {
  if (!files)
    return line("The model", html`<span class="note" role="status">Fitting it again…</span>`);
  if (files.problem)
    return line("The model", html`<span class="bad" role="alert">${files.problem}</span>`);
  const { text, dot = "", json = "", predictions } = files;
  const savePredictions = () => {
    const { head = [], columns = [] } = predictions ?? {};
    const rows = Array.from(columns[0], (_, row) => columns.map((column) => column[row]));
    download(`${id}-predictions.csv`, asCsv({ head, rows }));
  };
  return [
    text
      ? line("The tree as rules", [
          button("Text", () => download(`${id}-tree.txt`, `${text}\n`)),
          button("Graphviz", () => download(`${id}-tree.dot`, dot)),
          button("JSON", () => download(`${id}-tree.json`, json)),
        ])
      : nothing,
    predictions ? line("Predictions", button("CSV", savePredictions)) : nothing,
  ];
}

/** @param {string} introduction @param {string} code */
function notebook(introduction, code) {
  const cells = [
    { id: "about", cell_type: "markdown", metadata: {}, source: introduction },
    {
      id: "lab",
      cell_type: "code",
      metadata: {},
      source: code.trimEnd(),
      outputs: [],
      execution_count: null,
    },
  ];
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  return JSON.stringify(
    { nbformat: 4, nbformat_minor: 5, metadata: { kernelspec }, cells },
    null,
    1,
  );
}
