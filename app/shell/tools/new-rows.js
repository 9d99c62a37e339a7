/** Predicting a file of new rows with the model on screen. The file is never stored. */

import { html, nothing } from "lit";
import { download } from "../../labs/kit/download.js";
import { count } from "../../widgets/format.js";
import { problemNotice } from "../dialog-state.js";
import { fileButton, pasteField } from "../file-fields.js";
import { fileOf, pathOf } from "../tables/files.js";
import { release } from "../tables/tables.js";
import { asCsv, rowsOf } from "./csv.js";
import { numbersTable } from "./numbers.js";
import { onScreen, ScreenJobs } from "./on-screen.js";

/**
 * @import { Predictions } from "#generated/kit.js"
 * @import { TreeLab } from "../element.js"
 * @import { TableFile } from "../tables/files.js"
 */

const MAX_SHOWN = 100;

/**
 * The file that each lab last predicted, to be tried again on another model.
 * @type {WeakMap<TreeLab, TableFile>}
 */
const lastFiles = new WeakMap();

/** @param {string | number} cell */
const briefly = (cell) =>
  typeof cell === "string" ? cell : Number.isNaN(cell) ? "" : `${Number(cell.toPrecision(7))}`;

/** @param {TreeLab} element */
export function open(element) {
  const dialog = new NewRowsDialog(element);
  element.openDialog(
    "Predict new rows",
    () => dialog.render(),
    "wide",
    () => dialog.close(),
  );
}

class NewRowsDialog {
  /** What the answers are for. */
  #key = "";
  /** @type {Predictions | null} */
  #needs = null;
  /** @type {(Predictions & { name: string }) | null} */
  #predicted = null;
  #problem = "";
  /**
   * The file that is being read.
   * @type {TableFile | null}
   */
  #waiting = null;

  /** @param {TreeLab} element */
  constructor(element) {
    this.element = element;
    this.jobs = new ScreenJobs(element);
  }

  close() {
    this.jobs.stop();
    if (this.#waiting) release(this.#waiting);
  }

  /** The model can change behind the dialog, as when a slow fit ends. */
  #followScreen() {
    const key = JSON.stringify([onScreen(this.element).view, this.element.session.shown?.serial]);
    if (key === this.#key) return;
    [this.#key, this.#predicted] = [key, null];
    this.#ask(null, () => {
      const file = this.#waiting ?? lastFiles.get(this.element);
      if (file) this.#predict(file);
    });
  }

  /**
   * @param {TableFile | null} file
   * @param {(result: Predictions | null) => void} then told of a problem by null
   */
  #ask(file, then) {
    const end = (/** @type {Predictions | null} */ result, problem = "") => {
      this.#needs = result ?? this.#needs;
      this.#problem = file && problem ? `${file.name} was not used. ${problem}` : problem;
      then(result);
    };
    this.jobs.start("predict_file", file ? pathOf(file) : "", end, file);
  }

  /** @param {TableFile} file */
  #predict(file) {
    if (this.#waiting && this.#waiting !== file) release(this.#waiting);
    this.#waiting = file;
    this.#ask(file, (result) => {
      release(file);
      this.#waiting = null;
      if (!result) return;
      lastFiles.set(this.element, file);
      this.#predicted = { ...result, name: file.name };
    });
  }

  /**
   * @param {string} name
   * @param {Blob} blob
   */
  #open = async (name, blob) => {
    try {
      this.#predict(await fileOf(name, blob));
    } catch (error) {
      this.#problem = `${name} was not used. ${/** @type {Error} */ (error).message}`;
    }
    this.element.requestUpdate();
  };

  /**
   * A file that is dropped here holds new rows, and is no table to train on.
   * @param {DragEvent} event
   */
  #onDrag = (event) => {
    event.preventDefault();
    event.stopPropagation();
    const [file] = event.dataTransfer?.files ?? [];
    if (event.type === "drop" && file) this.#open(file.name, file);
  };

  render() {
    this.#followScreen();
    const problem = problemNotice(this.#problem);
    if (!this.#needs)
      return this.#problem ? problem : html`<p class="note" role="status">Working…</p>`;
    const { model, response, example } = this.#needs;
    const names = example.slice(0, 12).map(([name]) => name);
    const more = example.length > names.length ? ` and ${example.length - names.length} more` : "";
    const sample = () => new Blob([asCsv(rowsOf(example))]);
    return html`<div @dragover=${this.#onDrag} @drop=${this.#onDrag}>
      <p>${model} predicts ${response} from ${names.join(", ")}${more}. Open or drop a file with
        those columns, in any order. It stays in this browser.</p>
      <div class="row fields">
        ${fileButton("Open a file…", this.#open)}${pasteField(this.#open)}
        <button @click=${() => this.#open("example.csv", sample())}>Try an example</button>
        <button class="quiet link" @click=${() => download("example.csv", sample())}>Download the example</button>
        <span class="note" role="status">${this.#waiting ? "Working…" : nothing}</span>
      </div>
      ${problem}${this.#results()}</div>`;
  }

  #results() {
    if (!this.#predicted) return nothing;
    const { name, columns, nAdded, notes } = this.#predicted;
    const nRows = columns[0][1].length;
    const save = () =>
      download(`${name.replace(/\.\w+$/, "")}-predictions.csv`, asCsv(rowsOf(columns)));
    // On the page the predictions come first, since a wide file would push them out of sight.
    const shown = [...columns.slice(-nAdded, -1), ...columns.slice(0, -nAdded)].slice(0, 30);
    const { head, rows } = rowsOf(shown, MAX_SHOWN);
    return html`<div class="row fields">
        <button class="primary" @click=${save}>Download the predictions</button>
        <span role="status">${name}: ${count(nRows, "row")}${nRows > MAX_SHOWN ? `, of which the first ${MAX_SHOWN} are shown` : ""}</span>
      </div>
      ${notes.length ? html`<ul class="notes" tabindex="0">${notes.map((note) => html`<li>${note}</li>`)}</ul>` : nothing}
      <div class="rows">${numbersTable({ head, rows: rows.map((row) => row.map(briefly)) })}</div>`;
  }
}
