/** Choosing a data set by its thumbnail. */

import { html, nothing, svg } from "lit";
import { DATASETS, datasetOf } from "../labs/shared/data.js";
import { count } from "../widgets/format.js";
import { markerPath } from "../widgets/legend.js";
import { paletteOf } from "../widgets/palette.js";

/** @import { DatasetEntry } from "../labs/shared/data.js" */

/** @type {[string, (entry: DatasetEntry) => boolean][]} */
const GROUPS = [
  ["Fixed tables", (entry) => !entry.isSimulated],
  ["Simulated numbers", (entry) => entry.isSimulated && !entry.isClasses],
  ["Simulated classes", (entry) => entry.isSimulated && entry.isClasses],
];

/** @param {DatasetEntry} entry */
function thumbnail({ thumbnail, isClasses }) {
  const classes = isClasses ? Array(8).fill("") : null;
  const { point, kind } = paletteOf({ title: "", classes, domain: [-15, 99] });
  const dot = (/** @type {number[]} */ [x, y, value]) =>
    svg`<path d=${markerPath(2 * x, 99 - y, 4, kind(value))} fill=${point(value)} />`;
  return html`<svg viewBox="-4 -4 206 107" aria-hidden="true">${thumbnail.map(dot)}</svg>`;
}

/** @param {import("./element.js").TreeLab} element @param {(entry: DatasetEntry) => boolean} accepts */
export function pickDataset(element, accepts) {
  const { session } = element;
  const current = datasetOf(session.state?.values ?? {});
  const tile = (/** @type {DatasetEntry} */ entry) => {
    const choose = () => {
      element.closeDialog();
      session.set({ data: entry.id });
    };
    return html`<button value=${entry.id} aria-current=${entry === current} @click=${choose}
      title="${entry.about} ${count(entry.rows, "row")}. ${entry.credit}">
      ${thumbnail(entry)}${entry.title}<small>${count(entry.predictors, "predictor")}</small></button>`;
  };
  const group = (/** @type {typeof GROUPS[0]} */ [name, belongs]) => {
    const entries = DATASETS.filter((entry) => belongs(entry) && accepts(entry));
    return entries.length
      ? html`<h3>${name}</h3><div class="thumbnails">${entries.map(tile)}</div>`
      : nothing;
  };
  const body = html`${GROUPS.map(group)}
    <p class="note credit"><strong>${current.title}.</strong> ${current.about} ${current.credit}</p>`;
  element.openDialog("Choose a data set", () => body, "wide");
}
