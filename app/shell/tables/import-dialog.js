/** The dialog in which a student checks how their file was read, and says what to predict. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { inputOf, selectField } from "../../labs/kit/fields.js";
import { count, whole } from "../../widgets/format.js";
import { problemNotice, READING } from "../dialog-state.js";
import { fileOf } from "./files.js";
import { ImportDraft } from "./import-draft.js";
import { KINDS } from "./options.js";
import { release } from "./tables.js";
import { holdoutsWith } from "./wording.js";

/**
 * @import { TreeLab } from "../element.js"
 * @import { Column, Found, Origin } from "./import-draft.js"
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
const HEADERS = { undefined: "as guessed", true: "names", false: "data" };
const COLUMNS_ON_A_PAGE = 100;
const MAX_NOTES = 200;

/**
 * @param {TreeLab} element
 * @param {string} name
 * @param {Blob} blob
 */
export const importFile = (element, name, blob) =>
  fileOf(name, blob).then(
    (file) => importTable(element, file, {}),
    (error) => element.openDialog(name, () => problemNotice(error.message)),
  );

/**
 * @param {TreeLab} element
 * @param {import("./files.js").TableFile} file
 * @param {import("./tables.js").Choices} choices those made before, if any
 */
export function importTable(element, file, choices) {
  const draft = new ImportDraft(element.session, file, choices, () => element.requestUpdate());
  let nColumns = COLUMNS_ON_A_PAGE;
  const showMore = () => {
    nColumns += 5 * COLUMNS_ON_A_PAGE;
    element.requestUpdate();
  };
  const body = () => {
    const { found, problem, refused } = draft;
    if (!found && !problem) return READING;
    if (!found)
      return html`${problemNotice(problem)}
        ${refused ? html`<div class="row fields">${originField(draft, refused)}</div>` : nothing}`;
    return html`${readingFields(draft, found)}${responseFields(draft, found, () => element.closeDialog())}
      ${problemNotice(problem)}${findings(draft, found)}
      <div class="scroll columns"><table>
        <thead><tr><th>Predictor</th><th class="text">Kind</th><th>Missing</th><th class="text">First values</th></tr></thead>
        <tbody>${found.columns.slice(0, nColumns).map((column) => columnRow(draft, column))}</tbody>
      </table></div>
      ${found.columns.length > nColumns ? html`<button @click=${showMore}>Show more columns</button>` : nothing}`;
  };
  element.openDialog(file.name, body, "wide", () => release(file));
  return draft.start();
}

/**
 * Return the choice of a workbook's sheet, or of a text file's separator.
 * @param {ImportDraft} draft
 * @param {Origin} origin
 */
function originField(draft, { separator, sheet, sheets }) {
  if (sheet && sheets.length > 1)
    return selectField("Sheet", "sheet", sheets, sheet, (sheet) => draft.read({ sheet }));
  if (!separator) return nothing;
  const options = separator in SEPARATORS ? SEPARATORS : { ...SEPARATORS, [separator]: separator };
  const choose = (/** @type {string} */ separator) => draft.reread({ separator });
  return selectField("Separator", "separator", options, separator, choose);
}

/**
 * @param {ImportDraft} draft
 * @param {Found} found
 */
function readingFields(draft, found) {
  const { header, encoding = "" } = draft.options;
  const setHeader = (/** @type {string} */ choice) =>
    draft.reread({ header: choice === "undefined" ? undefined : choice === "true" });
  const setEncoding = (/** @type {string} */ choice) =>
    draft.reread({ encoding: choice || undefined });
  const isInDoubt = encoding || found.notes.some((text) => text.startsWith("Read as"));
  return html`<div class="row fields">
    ${originField(draft, found)}
    ${selectField("First row", "header", HEADERS, `${header}`, setHeader)}
    ${isInDoubt ? selectField("Encoding", "encoding", ENCODINGS, encoding, setEncoding) : nothing}
  </div>`;
}

/**
 * @param {ImportDraft} draft
 * @param {Found} found
 * @param {() => void} close
 */
function responseFields(draft, found, close) {
  const names = found.columns.map(({ name }) => name);
  const tasks = {
    classes: "classes",
    ...(draft.target.kind !== "text" && { numbers: "a number" }),
  };
  const holdOut = (/** @type {string} */ share) =>
    draft.attempt(() => Object.assign(draft, { holdout: Number(share) }));
  return html`<div class="row fields">
    ${selectField("Predict", "response", names, draft.response, (response) => draft.predict({ response, classes: undefined }))}
    ${selectField("as", "task", tasks, draft.isClasses ? "classes" : "numbers", (task) => draft.predict({ classes: task === "classes" }))}
    ${selectField("Hold out for testing", "share", holdoutsWith(draft.holdout), `${draft.holdout}`, holdOut)}
    <button class="primary end" ?disabled=${draft.pending > 0} @click=${() => draft.use(close)}>Use this table</button>
  </div>`;
}

/**
 * @param {ImportDraft} draft
 * @param {Found} found
 */
function findings({ target, advice }, found) {
  const lacking = target.missing
    ? ` Left out: ${count(target.missing, "row")} with no response.`
    : "";
  const notes = [...advice, ...found.notes].slice(0, MAX_NOTES);
  const note = (/** @type {string} */ text) =>
    html`<li class=${text.startsWith("Ambiguous") ? "notice" : ""}>${text}</li>`;
  return html`<p class="note" role="status">${count(found.rows, "row")}, ${count(found.columns.length, "column")}.${lacking}
      The table stays in this browser: it is never sent anywhere.</p>
    ${notes.length ? html`<ul class="notes" tabindex="0" aria-label="The reader's notes">${notes.map(note)}</ul>` : nothing}`;
}

/**
 * @param {ImportDraft} draft
 * @param {Column} column
 */
function columnRow(draft, { name, kind, missing, examples }) {
  const { kinds = {} } = draft.options;
  const asked = Object.hasOwn(kinds, name) ? kinds[name] : "";
  const options = { "": asked ? "guess again" : `${kind} (guessed)`, ...KINDS };
  const isResponse = name === draft.response;
  const why = isResponse ? "the response" : draft.unsuited.get(name);
  const tick = (/** @type {Event} */ event) => draft.ticks.set(name, inputOf(event).checked);
  return html`<tr data-column=${name}>
    <td><label class="row"><input type="checkbox" .checked=${live(draft.isPredictor(name))} ?disabled=${isResponse} @change=${tick}>
      ${name} ${why ? html`<span class="muted">(${why})</span>` : nothing}</label></td>
    <td class="text">${selectField(`Kind of ${name}`, "kind", options, asked, (kind) => draft.setKind(name, kind), true)}</td>
    <td>${whole(missing)}</td>
    <td class="text muted">${examples.join(" · ")}</td>
  </tr>`;
}
