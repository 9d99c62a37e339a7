/** Choosing a data set by its thumbnail. */

import { html, nothing, svg } from "lit";
import { DATASETS, datasetOf, LOADED_TABLES, tableKey, UNPREPARED } from "../labs/kit/data.js";
import { count } from "../widgets/format.js";
import { markerPath } from "../widgets/legend.js";
import { paletteOf } from "../widgets/palette.js";
import { openButton, pasteBox } from "./tables/opening.js";
import { removeOwn, restoreOwn, tableOf } from "./tables/tables.js";
import { dialogButton, fetched } from "./tools/dialog-button.js";

/** @import { DatasetEntry } from "#generated/kit.js" */

/** @type {[string, (entry: DatasetEntry) => boolean][]} */
const GROUPS = [
  ["Fixed tables", (entry) => !entry.isSimulated],
  ["Simulated numbers", (entry) => entry.isSimulated && !entry.isClasses],
  ["Simulated classes", (entry) => entry.isSimulated && entry.isClasses],
];

/**
 * The points of the bundled data sets' thumbnails, once they have been fetched.
 * @type {Record<string, number[][]>}
 */
let bundledPoints = {};

/** @param {DatasetEntry} entry */
function thumbnail({ id, thumbnail, isClasses }) {
  const classes = isClasses ? Array(8).fill("") : null;
  const { point, kind } = paletteOf({ title: "", classes, domain: [-15, 99] });
  const dot = (/** @type {number[]} */ [x, y, value]) =>
    svg`<path d=${markerPath(2 * x, 99 - y, 4, kind(value))} fill=${point(value)} />`;
  return html`<svg viewBox="-4 -4 206 107" aria-hidden="true">${(bundledPoints[id] ?? thumbnail).map(dot)}</svg>`;
}

/**
 * @param {import("./element.js").TreeLab} element
 * @param {(entry: DatasetEntry) => boolean} accepts
 */
export function pickDataset(element, accepts) {
  const { session } = element;
  const current = () => datasetOf(session.state?.values ?? {});
  const tile = (/** @type {DatasetEntry} */ entry) => {
    const choose = () => {
      element.closeDialog();
      session.set({ data: entry.id, read: "" }); // an own table, as it is stored
    };
    return html`<button value=${entry.id} aria-current=${entry.id === current().id} @click=${choose}
      title="${entry.about} ${count(entry.rows, "row")}. ${entry.credit}">
      ${thumbnail(entry)}${entry.title}<small>${count(entry.predictors, "predictor")}</small></button>`;
  };
  const hosted = [...LOADED_TABLES.values()].filter(
    (entry) =>
      entry.id !== "own" &&
      entry ===
        LOADED_TABLES.get(tableKey({ ...session.state?.values, ...UNPREPARED, data: entry.id })),
  );
  const group = (/** @type {typeof GROUPS[0]} */ [name, belongs]) => {
    const entries = [...hosted, ...DATASETS].filter((entry) => belongs(entry) && accepts(entry));
    return entries.length
      ? html`<h3>${name}</h3><div class="thumbnails">${entries.map(tile)}</div>`
      : nothing;
  };
  import("#generated/thumbnails.json").then(
    (file) => {
      bundledPoints = file.default;
      element.requestUpdate();
    },
    () => {}, // the tiles still have their names
  );
  restoreOwn().then(() => element.requestUpdate());
  const body =
    () => html`<div class="row fields in-use"><span>In use: <strong>${current().title}</strong></span>
      ${dialogButton(element, ["prepare", current().isSimulated ? "See its rows and columns…" : "See it, and choose what to predict…", () => import("./data-panel/panel.js")])}</div>
    ${element.hides("own") ? nothing : ownTables(element, (entry) => (accepts(entry) ? tile(entry) : html`${entry.title} <small>does not suit this lab</small>`))}
    ${GROUPS.map(group)}
    <p class="note credit"><strong>${current().title}.</strong> ${current().about} ${current().credit}</p>`;
  element.openDialog("Choose a data set", body, "wide");
}

/**
 * @param {import("./element.js").TreeLab} element
 * @param {(entry: DatasetEntry) => unknown} tile
 */
function ownTables(element, tile) {
  const { session } = element;
  const own = /** @type {import("./tables/tables.js").OwnTable | null} */ (
    tableOf({ data: "own" })
  );
  const edit = async () => {
    const dialog = await fetched(element, "Your own table", import("./tables/import-dialog.js"));
    if (own) dialog?.importTable(element, own.file, own.choices);
  };
  const remove = async () => {
    if (session.state?.values.data === "own")
      session.set({ data: session.state.lab.settings.data.initial });
    await removeOwn();
    element.requestUpdate();
  };
  const kept = html`<button @click=${edit}>Choose its columns…</button><button @click=${remove}>Remove it</button>`;
  return html`<h3>Your own table</h3>
    <div class="row">
      ${own ? html`<div class="thumbnails own">${tile(own.entry)}</div>${kept}` : nothing}
      ${openButton(element, "Open a CSV file or a workbook…")}${pasteBox(element)}
      <span class="note">You can also drop a file on the page. It never leaves your browser.</span>
    </div>`;
}
