/** The Data panel: a table's columns and rows, and the choice of response, predictors and test rows. */

import { html, nothing, svg } from "lit";
import { live } from "lit/directives/live.js";
import { bundledEntry } from "../../labs/kit/data.js";
import { inputOf, selectField } from "../../labs/kit/fields.js";
import { count, percent, whole } from "../../widgets/format.js";
import { problemNotice, READING } from "../dialog-state.js";
import { giveawayNote, holdoutsWith } from "../tables/wording.js";
import { Draft } from "./draft.js";
import { Rows } from "./rows.js";

/**
 * @import { ColumnSummary } from "#generated/kit.js"
 * @import { Form, Split } from "./draft.js"
 */

const COLUMNS_ON_A_PAGE = 100;

/** @type {Record<Split, string>} */
const SPLITS = { share: "a random share", count: "all but a random", first: "all after the first" };

/** @param {import("../element.js").TreeLab} element */
export function open(element) {
  const update = () => element.requestUpdate();
  const draft = new Draft(element.session, update);
  const rows = new Rows(draft, update);
  let [isOnRows, nColumns] = [false, COLUMNS_ON_A_PAGE];
  const show = (/** @type {boolean} */ onRows, more = 0) => {
    [isOnRows, nColumns] = [onRows, nColumns + more];
    if (onRows) rows.turn({ nColumns });
    update();
  };
  const body = () => {
    const { summary, problem, entry } = draft;
    const alert = problemNotice(problem);
    if (!summary) return problem ? alert : READING;
    const columns = summary.columns.slice(0, nColumns);
    const nMore = summary.columns.length - columns.length;
    return html`${draft.canPrepare ? fields(draft, () => element.closeDialog()) : nothing}${alert}${warnings(draft)}
      <div class="row views">
        <button aria-pressed=${!isOnRows} @click=${() => show(false)}>${count(summary.columns.length, "column")}</button>
        <button aria-pressed=${isOnRows} @click=${() => show(true)}>${count(summary.rows, "row")}</button>
        <span class="note" role="status">${status(draft)}</span>${isOnRows ? rows.pager() : nothing}
      </div>
      <div class="scroll data" tabindex="0" role="group" aria-label=${isOnRows ? "Rows" : "Columns"}>
        ${isOnRows ? rows.table(columns) : columnTable(draft, columns)}
        ${nMore ? html`<button @click=${() => show(isOnRows, 5 * COLUMNS_ON_A_PAGE)}>Show more of the other ${whole(nMore)} columns</button>` : nothing}
      </div>
      <p class="note credit">${entry.about} ${entry.credit}</p>`;
  };
  element.openDialog((bundledEntry(draft.values) ?? draft.entry).title, body, "full");
  return draft.start();
}

/**
 * @param {Draft} draft
 * @param {() => void} close
 */
function fields(draft, close) {
  const names = draft.summary?.columns.map(({ name }) => name) ?? [];
  const kind = draft.target?.kind;
  const forms = {
    ...(kind !== "text" && { number: kind === "date" ? "a date" : "a number" }),
    ...(kind === "number" && { log: "its logarithm", cut: "whether it is above" }),
    classes: "classes",
  };
  const cutAt = (/** @type {Event} */ event) =>
    draft.change({ above: inputOf(event).value ? inputOf(event).valueAsNumber : null });
  return html`<div class="row fields">
    ${selectField("Predict", "response", names, draft.response, (name) => draft.predict(name))}
    ${selectField("as", "form", forms, draft.form, (form) => draft.change({ form: /** @type {Form} */ (form) }))}
    ${draft.form === "cut" ? html`<input type="number" step="any" name="above" aria-label="The value to cut at" .value=${`${draft.above ?? ""}`} @change=${cutAt}>` : nothing}
    ${draft.canHoldOut ? testRowFields(draft) : nothing}
    <button name="use" class="primary end" aria-busy=${draft.pending > 0} @click=${() => draft.use(close)}>Use these choices</button>
  </div>`;
}

/** @param {Draft} draft */
function testRowFields(draft) {
  const assign = (/** @type {object} */ changes) => {
    Object.assign(draft, changes, { problem: "" });
    draft.onChange();
  };
  const usual = `${Math.round(0.75 * (draft.summary?.rows ?? 0))}`;
  const shares = holdoutsWith(draft.holdout);
  return html`<span class="row">
    ${selectField("Test on", "split", SPLITS, draft.split, (split) => assign({ split, nTrain: draft.nTrain || usual }))}
    ${
      draft.split === "share"
        ? selectField(
            "Share for testing",
            "share",
            shares,
            `${draft.holdout}`,
            (share) => assign({ holdout: Number(share) }),
            true,
          )
        : html`<label class="field"><input type="number" min="1" name="train" .value=${draft.nTrain}
            @input=${(/** @type {Event} */ event) => assign({ nTrain: inputOf(event).value })}>training rows</label>`
    }</span>`;
}

/** @param {Draft} draft */
function warnings({ advice, predictors }) {
  const ticked = (advice?.giveaways ?? []).filter((name) => predictors.has(name));
  return ticked
    .slice(0, 3)
    .map((name) => html`<p class="notice giveaway">${giveawayNote(name)}</p>`);
}

/** @param {Draft} draft */
function status({ advice, summary, entry, choices }) {
  if (entry.isSimulated)
    return "These are the training rows. Simulated data have fresh test rows, and keep their response.";
  if (!advice || !summary) return "";
  const lacking = summary.rows - advice.rows;
  const shares = advice.classes
    .slice(0, 5)
    .map(([name, size]) => `${name} ${percent(size / advice.rows)}`);
  return [
    `${count(choices.predictors?.length ?? 0, "predictor")}.`,
    shares.length ? `${shares.join(", ")}${advice.classes.length > 5 ? "…" : "."}` : "",
    lacking ? `Left out: ${count(lacking, "row")} with no response.` : "",
  ].join(" ");
}

/**
 * @param {Draft} draft
 * @param {ColumnSummary[]} columns
 */
function columnTable(draft, columns) {
  const unsuited = new Map(draft.advice?.unsuited);
  const all = draft.summary?.columns.map(({ name }) => name) ?? [];
  /**
   * @param {string[]} names
   * @param {unknown} text
   */
  const tick = (names, text, isFixed = false) => {
    const change = (/** @type {Event} */ event) => {
      for (const name of names) draft.predictors[inputOf(event).checked ? "add" : "delete"](name);
      draft.onChange();
    };
    const isTicked = !isFixed && names.every((name) => draft.predictors.has(name));
    return draft.canPrepare
      ? html`<label class="row"><input type="checkbox" .checked=${live(isTicked)} ?disabled=${isFixed} @change=${change}>${text}</label>`
      : text;
  };
  const row = (/** @type {ColumnSummary} */ { name, meaning, missing, bars, spread }) => {
    const isResponse = name === draft.response;
    const isGiveaway = draft.advice?.giveaways.includes(name);
    const remark = isResponse ? "the response" : isGiveaway ? "gives it away" : unsuited.get(name);
    return html`<tr data-column=${name} class=${isResponse ? "chosen" : ""}>
      <th scope="row">${tick([name], html`<span>${name} ${remark ? html`<small>${remark}</small>` : nothing}</span>`, isResponse)}</th>
      <td class="text muted meaning">${meaning}</td><td>${histogram(bars)}</td>
      <td class="text">${spread}${missing ? html`<span class="muted">; ${whole(missing)} missing</span>` : nothing}</td></tr>`;
  };
  const others = all.filter((name) => name !== draft.response);
  return html`<table class="summaries">
    <thead><tr><th>${tick(others, draft.canPrepare ? "Predictor" : "Column")}</th><th class="text meaning">${columns.some(({ meaning }) => meaning) ? "Meaning" : html`<span class="unseen">Meaning</span>`}</th>
      <th class="text">Shape</th><th class="text">Values</th></tr></thead>
    <tbody>${columns.map(row)}</tbody></table>`;
}

/** @param {number[]} bars */
function histogram(bars) {
  const [tallest, width] = [Math.max(...bars), 100 / Math.max(bars.length, 4)];
  const bar = (/** @type {number} */ size, /** @type {number} */ place) => {
    const height = size && Math.max((20 * size) / tallest, 1);
    return svg`<rect x=${place * width} y=${20 - height} width=${width - 1} height=${height} />`;
  };
  return html`<svg viewBox="0 0 100 20" aria-hidden="true">${bars.map(bar)}</svg>`;
}
