/** Taking results away: pictures, a model on screen, and code that gives the same numbers natively. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { download } from "../../labs/kit/download.js";
import { ReportForm } from "../report/form.js";
import { fileBehind } from "../tables/tables.js";
import { viewOf } from "../view.js";
import { asNotebook, asScript, pastedText } from "./code-files.js";
import { asCsv, rowsOf } from "./csv.js";
import { edits, labCode, SCRATCH } from "./lab-code.js";
import { showNumbers } from "./numbers.js";
import { lastLine, onScreen, ScreenJobs } from "./on-screen.js";
import { asPng, asSvg, picturesOf } from "./pictures.js";

/**
 * @import { TreeLab } from "../element.js"
 * @import { Content } from "../../labs/kit/lab.js"
 * @import { Tab } from "./lab-code.js"
 * @import { Source } from "./pictures.js"
 *
 * @typedef {Partial<import("#generated/kit.js").ModelFiles> & { problem?: string }} ModelFiles
 */

const ON_SCREEN = "For the picture on screen";

/** @param {TreeLab} element */
export function open(element) {
  const dialog = new ExportDialog(element);
  element.openDialog(
    "Export",
    () => dialog.render(),
    "narrow",
    () => dialog.jobs.stop(),
  );
}

class ExportDialog {
  /** What the files below were asked for. */
  #key = "";
  /** @type {ModelFiles} */
  #files = {};
  #chosenModel = 0;
  /** @type {{ versions?: Tab[], problem?: string }} */
  #code = {};
  #chosenVersion = 0;

  /** @param {TreeLab} element */
  constructor(element) {
    this.element = element;
    this.screen = onScreen(element);
    this.jobs = new ScreenJobs(element);
    this.report = new ReportForm(element);
  }

  render() {
    const { element } = this;
    const [view, lab] = [viewOf(element), element.session.shown?.lab];
    if (!view || !lab) return html`<p class="note" role="status">Waiting for the picture…</p>`;
    this.#followScreen();
    const pictures = picturesOf(element, lab.panels(view), view.result.scene?.response);
    const script = this.#code.versions?.find(({ title }) => title === ON_SCREEN)?.code;
    return html`<table class="exports"><tbody>${pictures.map((each) => pictureLine(element, each))}</tbody>
      <tbody>${this.#modelLines()}</tbody><tbody>${this.#codeLines(lab.question)}</tbody></table>
      ${this.report.render(pictures, script && asScript(script, fileBehind(this.screen.values)))}`;
  }

  /** The picture can change behind the dialog, as when a slow answer arrives. */
  #followScreen() {
    this.screen = onScreen(this.element);
    const key = JSON.stringify([this.screen.view, this.element.session.shown?.isComplete]);
    if (key === this.#key) return;
    this.#key = key;
    this.#askForModel(0);
    this.#askForCode();
  }

  /**
   * @param {number} chosen
   * @param {string[]} [names] if they are known already
   */
  #askForModel(chosen, names) {
    const files = { names };
    [this.#chosenModel, this.#files] = [chosen, files];
    this.jobs.start("export_model", chosen, (result, problem) =>
      Object.assign(files, result, { problem }),
    );
  }

  async #askForCode() {
    const code = {};
    [this.#chosenVersion, this.#code] = [0, code];
    const answer = await labCode(this.element).then(
      ({ tab }) => ({ versions: versionsOf(tab, this.screen.id) }),
      (error) => ({ problem: lastLine(error) }),
    );
    Object.assign(code, answer);
    this.element.requestUpdate();
  }

  #modelLines() {
    const { names, predictions, rules, problem } = this.#files;
    if (!names) return line("The model", waiting(problem));
    if (!names.length) return nothing;
    const choose = (/** @type {number} */ chosen) => {
      this.#askForModel(chosen, names);
      this.element.requestUpdate();
    };
    const stem = `${this.screen.id}-${slug(names[this.#chosenModel])}`;
    const savePredictions = () =>
      download(`${stem}-predictions.csv`, asCsv(rowsOf(predictions ?? [])));
    return [
      choiceLine("The model", names, this.#chosenModel, choose),
      line("Predictions", predictions ? button("CSV", savePredictions) : waiting(problem)),
      rules
        ? line("The tree as rules", [
            button("Text", () => download(`${stem}.txt`, `${rules.text}\n`)),
            button("Graphviz", () => download(`${stem}.dot`, rules.dot)),
            button("JSON", () => download(`${stem}.json`, rules.json)),
          ])
        : nothing,
    ];
  }

  /** @param {string} question */
  #codeLines(question) {
    const { versions, problem } = this.#code;
    if (!versions) return line("This lab as code", waiting(problem));
    const { id, code } = versions[this.#chosenVersion];
    const file = fileBehind(this.screen.values);
    const titles = versions.map(({ title }) => title);
    const choose = (/** @type {number} */ chosen) => {
      this.#chosenVersion = chosen;
      this.element.requestUpdate();
    };
    return [
      titles.length > 1 ? choiceLine("The code", titles, this.#chosenVersion, choose) : nothing,
      line("This lab as code", [
        button("Script", () => download(`${id}.py`, asScript(code, file))),
        button("Notebook", () => download(`${id}.ipynb`, asNotebook(code, file, question))),
      ]),
      file && pastedText(file) === null
        ? line(
            "The table that it reads",
            button("File", () => download(file.name, new Blob([file.bytes]))),
          )
        : nothing,
    ];
  }
}

/**
 * Return the code on offer, each under its file's name. The first is what the Python panel holds.
 * @param {Tab} own
 * @param {string} lab
 * @returns {Tab[]}
 */
function versionsOf(own, lab) {
  const edited = edits.read() ?? {};
  const id = `${lab}_lab`;
  return [
    { id, title: "With your edits", code: edited[own.id] },
    { id, title: ON_SCREEN, code: own.code },
    { id: SCRATCH.id, title: "Your scratch code", code: edited[SCRATCH.id] },
  ].filter(({ code }) => code !== undefined);
}

/** @param {string} name */
const slug = (name) =>
  (name.toLowerCase().match(/[\p{L}\p{N}]+([.,]\d+)*/gu) ?? []).join("-").replaceAll(",", "");

/**
 * @param {string} title
 * @param {unknown} content
 */
const line = (title, content) =>
  html`<tr><th scope="row">${title}</th><td><div class="row">${content}</div></td></tr>`;

/**
 * @param {string} text
 * @param {() => unknown} save
 */
const button = (text, save) => html`<button @click=${save}>${text}</button>`;

/** @param {string} [problem] */
const waiting = (problem) =>
  problem
    ? html`<span class="bad" role="alert">${problem}</span>`
    : html`<span class="note" role="status">Working…</span>`;

/**
 * Return a line with a list to choose from, or with just the name if there is only one.
 * @param {string} label
 * @param {string[]} names
 * @param {number} chosen
 * @param {(chosen: number) => void} onChoose
 * @returns {Content}
 */
function choiceLine(label, names, chosen, onChoose) {
  if (names.length === 1) return line(label, names[0]);
  const choose = (/** @type {Event} */ event) =>
    onChoose(/** @type {HTMLSelectElement} */ (event.target).selectedIndex);
  return html`<tr><td colspan="2"><div class="row choice">${label}<select aria-label=${label} @change=${choose}>
    ${names.map((name, i) => html`<option .selected=${live(i === chosen)}>${name}</option>`)}</select></div></td></tr>`;
}

/**
 * @param {TreeLab} element
 * @param {Source} source
 */
function pictureLine(element, source) {
  const { id, title, figure } = source;
  const name = `${element.session.shown?.id}-${id}`;
  return line(title, [
    button("PNG", async () => download(`${name}.png`, await asPng(source))),
    button("SVG", () => download(`${name}.svg`, asSvg(source))),
    button("Numbers", () => showNumbers(element, { id, title, figure })),
  ]);
}
