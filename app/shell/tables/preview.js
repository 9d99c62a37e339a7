/** The dialog in which a student checks how their file was read, and says what to predict. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { count, whole } from "../../widgets/format.js";
import { select } from "../fields.js";
import { giveawayNote, HOLDOUTS } from "./columns.js";
import { KINDS } from "./options.js";
import { askAbout, fileOf, linkedChoices, release, useOwn } from "./tables.js";

/**
 * @import { TreeLab } from "../element.js"
 * @import { Choices, TableFile } from "./tables.js"
 * @typedef {{ name: string, kind: string, missing: number, examples: string[], isClasses: boolean }} Column
 * @typedef {{ separator: string | null, sheet: string | null, sheets: string[] }} Source
 * @typedef {{ rows: number, columns: Column[], response: string, notes: string[] } & Source} Preview
 */

const ENCODINGS = {
  "": "as guessed",
  cp1252: "Western European",
  cp1250: "Central European",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp1257: "Baltic",
  cp932: "Japanese",
  gb18030: "Chinese, simplified",
  cp950: "Chinese, traditional",
  cp949: "Korean",
  "utf-8": "UTF-8",
};
const SEPARATORS = {
  ",": "comma",
  ";": "semicolon",
  "\t": "tab",
  "|": "bar",
  " ": "spaces",
  ":": "colon",
  none: "none",
};
const PAGE = 100;

/** @param {TreeLab} element @param {string} name @param {Blob} blob */
export async function previewFile(element, name, blob) {
  try {
    await previewTable(element, await fileOf(name, blob), {});
  } catch (error) {
    element.openDialog(name, () => problemOf(/** @type {Error} */ (error).message));
  }
}

/** @param {TreeLab} element @param {TableFile} file @param {Choices} choices those made before, if any */
export function previewTable(element, file, choices) {
  const draft = new Draft(element, file, choices);
  element.openDialog(
    file.name,
    () => draft.render(),
    "wide",
    () => release(file),
  );
  return draft.start();
}

/** @param {string} message */
const problemOf = (message) => html`<p class="notice bad" role="alert">${message}</p>`;

class Draft {
  /** @type {Preview | null} */
  preview = null;
  /**
   * Where the reader found a table that it refused.
   * @type {Source | undefined}
   */
  refused;
  /**
   * Why some columns do not suit the response.
   * @type {Map<string, string>}
   */
  unsuited = new Map();
  /** @type {string[]} */
  advice = [];
  problem = "";
  /** How many changes are being worked on. */
  pending = 0;
  shown = PAGE;

  /** @param {TreeLab} element @param {TableFile} file @param {Choices} choices */
  constructor(element, file, { response = "", classes, predictors, options = {} }) {
    this.element = element;
    this.file = file;
    this.response = response;
    this.classes = classes;
    this.options = options;
    this.before = predictors;
    /** The ticks that the student has changed. @type {Map<string, boolean>} */
    this.ticks = new Map();
    const { awaited, state } = element.session;
    const inUse = awaited ?? (state?.values.data === "own" ? state.values : null);
    this.holdout = `${inUse?.holdout ?? element.session.chosen.settings.own?.holdout ?? 25}`;
  }

  /** Read the file for the first time: as a link that waits for it says, if it can be read so. */
  async start() {
    const { awaited } = this.element.session;
    if (!awaited) return this.read(this.response ? this.options : { active_first: true });
    try {
      const {
        options = {},
        response = "",
        classes,
        predictors,
      } = await linkedChoices(this.file, awaited);
      Object.assign(this, { response, classes, before: predictors });
      await this.read(options);
    } catch (error) {
      await this.read(this.options);
      this.problem ||= `This file cannot be read as the link's was. ${/** @type {Error} */ (error).message}`;
      this.element.requestUpdate();
    }
  }

  /** Do some work, showing that it is going on, and any problem. @param {() => Promise<void> | void} work */
  async #change(work) {
    Object.assign(this, { pending: this.pending + 1, problem: "" });
    this.element.requestUpdate();
    try {
      await work();
    } catch (error) {
      const { message, cause } = /** @type {Error} */ (error);
      Object.assign(this, { problem: message, refused: cause });
    }
    this.pending -= 1;
    this.element.requestUpdate();
  }

  /** @param {Record<string, any>} options */
  read(options) {
    return this.#change(async () => {
      /** @type {Preview} */
      const found = await askAbout("preview_table", this.file, options);
      const isOtherSheet = this.preview && this.preview.sheet !== found.sheet;
      // The sheet is named, so that links and scripts do not rest on which one was left in front.
      const { active_first, ...chosen } = options;
      if (found.sheets.length > 1) chosen.sheet = found.sheet;
      Object.assign(this, { preview: found, options: chosen });
      if (isOtherSheet || !found.columns.some(({ name }) => name === this.response)) {
        Object.assign(this, { response: found.response, classes: undefined, before: undefined });
      }
      await this.#advise();
    });
  }

  /** @param {Pick<Choices, "response" | "classes">} target */
  #predict(target) {
    Object.assign(this, target);
    return this.#change(() => this.#advise());
  }

  async #advise() {
    const { response, classes, options } = this;
    this.advice = [];
    const choices = { response, classes, options };
    const { unsuited, notes, giveaways } = await askAbout("advise_on_table", this.file, choices);
    const advice = [...giveaways.map(giveawayNote), ...notes];
    Object.assign(this, { unsuited: new Map(unsuited), advice });
  }

  /** @param {Column} column */
  #isTicked({ name }) {
    const unsuited = this.unsuited.has(name);
    return (
      name !== this.response && (this.ticks.get(name) ?? this.before?.includes(name) ?? !unsuited)
    );
  }

  /** @param {Column[]} columns @param {boolean} classes */
  async #use(columns, classes) {
    const predictors = columns.filter((column) => this.#isTicked(column)).map(({ name }) => name);
    const isKept = await useOwn(this.file, {
      response: this.response,
      predictors,
      classes,
      options: this.options,
      names: columns.map(({ name }) => name),
      sheets: this.preview?.sheets,
    });
    this.element.closeDialog();
    await this.element.session.showOwn(Number(this.holdout), isKept);
  }

  render() {
    const { preview: found, problem } = this;
    if (!found && !problem) return html`<p>Reading…</p><progress aria-label="Reading"></progress>`;
    if (!found)
      return html`${problemOf(problem)}
        ${this.refused ? html`<div class="row fields">${this.#sourceField(this.refused)}</div>` : nothing}`;
    const target = found.columns.find(({ name }) => name === this.response) ?? found.columns[0];
    const classes = target.kind === "text" || (this.classes ?? target.isClasses);
    const names = found.columns.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
    const tasks = {
      classes: "classes",
      ...(target.kind === "text" ? {} : { numbers: "a number (regression)" }),
    };
    const header = { undefined: "as guessed", true: "names", false: "data" };
    const lacking = target.missing
      ? ` Left out: ${count(target.missing, "row")} with no response.`
      : "";
    const notes = [...this.advice, ...found.notes];
    const note = (/** @type {string} */ text) =>
      html`<li class=${text.startsWith("Ambiguous") ? "notice" : ""}>${text}</li>`;
    const assign = (/** @type {object} */ changes) =>
      this.#change(() => void Object.assign(this, changes));
    return html`<div class="row fields">
        ${this.#sourceField(found)}
        ${select("First row", "header", header, `${this.options.header}`, (choice) =>
          this.read({
            ...this.options,
            kinds: undefined,
            header: choice === "undefined" ? undefined : choice === "true",
          }),
        )}
        ${
          found.notes.some((text) => text.startsWith("Read as")) || this.options.encoding
            ? select("Encoding", "encoding", ENCODINGS, this.options.encoding ?? "", (encoding) =>
                this.read({ ...this.options, kinds: undefined, encoding: encoding || undefined }),
              )
            : nothing
        }
      </div>
      <div class="row fields">
        ${select("Predict", "response", names, this.response, (response) => this.#predict({ response, classes: undefined }))}
        ${select("as", "task", tasks, classes ? "classes" : "numbers", (task) => this.#predict({ classes: task === "classes" }))}
        ${select("Hold out for testing", "share", HOLDOUTS, this.holdout, (holdout) => assign({ holdout }))}
        <button class="primary end" ?disabled=${this.pending > 0} @click=${() => this.#change(() => this.#use(found.columns, classes))}>Use this table</button>
      </div>
      ${problem ? problemOf(problem) : nothing}
      <p class="note" role="status">${count(found.rows, "row")}, ${count(found.columns.length, "column")}.${lacking}
        The table stays in this browser: it is never sent anywhere.</p>
      ${notes.length ? html`<ul class="notes" tabindex="0" aria-label="The reader's notes">${notes.slice(0, 200).map(note)}</ul>` : nothing}
      <div class="scroll columns"><table>
        <thead><tr><th>Predictor</th><th class="text">Kind</th><th>Missing</th><th class="text">First values</th></tr></thead>
        <tbody>${found.columns.slice(0, this.shown).map((column) => this.#row(column))}</tbody>
      </table></div>
      ${found.columns.length > this.shown ? html`<button @click=${() => assign({ shown: this.shown + 5 * PAGE })}>Show more columns</button>` : nothing}`;
  }

  /**
   * Return the choice of a workbook's sheet, or of a text file's separator.
   * @param {Source} source
   */
  #sourceField({ separator, sheet, sheets }) {
    if (sheet && sheets.length > 1) {
      const names = sheets.map((name) => /** @type {[string, string]} */ ([name, name]));
      return select("Sheet", "sheet", names, sheet, (chosen) => this.read({ sheet: chosen }));
    }
    if (!separator) return nothing;
    const choices =
      separator in SEPARATORS ? SEPARATORS : { ...SEPARATORS, [separator]: separator };
    return select("Separator", "separator", choices, separator, (chosen) =>
      this.read({ ...this.options, kinds: undefined, separator: chosen }),
    );
  }

  /** @param {Column} column */
  #row(column) {
    const { name, kind, missing, examples } = column;
    const { kinds = {} } = this.options;
    const tick = (/** @type {Event} */ event) =>
      this.ticks.set(name, /** @type {HTMLInputElement} */ (event.target).checked);
    const setKind = (/** @type {string} */ chosen) => {
      const others = Object.entries(kinds).filter(([other]) => other !== name);
      this.read({
        ...this.options,
        kinds: Object.fromEntries(chosen ? [...others, [name, chosen]] : others),
      });
    };
    const asked = Object.hasOwn(kinds, name) ? kinds[name] : "";
    const why = name === this.response ? "the response" : this.unsuited.get(name);
    return html`<tr data-column=${name}>
      <td><label class="row"><input type="checkbox" .checked=${live(this.#isTicked(column))} ?disabled=${name === this.response} @change=${tick}>
        ${name} ${why ? html`<span class="muted">(${why})</span>` : nothing}</label></td>
      <td class="text">${select(`Kind of ${name}`, "kind", { "": asked ? "guess again" : `${kind} (guessed)`, ...KINDS }, asked, setKind, true)}</td>
      <td>${whole(missing)}</td>
      <td class="text muted">${examples.join(" · ")}</td>
    </tr>`;
  }
}
