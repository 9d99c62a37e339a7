/** Each kind of thing that a student's code can show. */

import { html, nothing } from "lit";
import { count, whole } from "../../widgets/format.js";
import { surface } from "../../widgets/heat.js";
import { legend } from "../../widgets/legend.js";
import { partition, regions } from "../../widgets/partition.js";
import { points } from "../../widgets/points.js";
import { subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";
import { chartFigure, chartLegend } from "./charts.js";

/** @import { ModelPicture, Outcome, Scene, TableHead } from "#generated/kit.js" */

/** @param {Outcome["parts"][number]} part */
export function partView(part) {
  switch (part.kind) {
    case "text":
      return html`<pre>${part.text}</pre>`;
    case "table":
      return tableView(part);
    case "model":
      return modelView(part);
    case "chart":
      return figureView(part.title, chartLegend(part), chartFigure(part));
    case "image":
      return html`<img src=${part.address} alt=${part.description}>`;
  }
}

/**
 * @param {string} title
 * @param {unknown} key
 * @param {import("../../widgets/figure.js").Figure} figure
 */
const figureView = (title, key, figure) => html`<figure>
  <figcaption class="row"><strong>${title}</strong><span class="note">${key}</span></figcaption>
  <tree-lab-figure .figure=${figure}></tree-lab-figure></figure>`;

/** @param {TableHead} table */
function tableView({ names, isText, labels, rows, shape: [nRows, nColumns] }) {
  const align = (/** @type {number} */ column) => (isText[column] ? "text" : "");
  const line = (/** @type {string[]} */ cells, /** @type {number} */ row) =>
    html`<tr><th scope="row">${labels[row]}</th>${cells.map((cell, j) => html`<td class=${align(j)}>${cell}</td>`)}</tr>`;
  /** @type {(shown: number, all: number, noun: string) => string} */
  const size = (shown, all, noun) =>
    `${shown < all ? `${whole(shown)} of ` : ""}${count(all, noun)}`;
  return html`<div class="table" tabindex="0" role="group" aria-label="Table"><table>
      <thead><tr><td></td>${names.map((name, j) => html`<th scope="col" class=${align(j)}>${name}</th>`)}</tr></thead>
      <tbody>${rows.map(line)}</tbody></table></div>
    <p class="note">${size(rows.length, nRows, "row")}, ${size(names.length, nColumns, "column")}</p>`;
}

/** @param {ModelPicture} model */
function modelView({ title, response, scene, tree, surface: shades }) {
  const subtree = tree && subtreeOf(tree);
  // A tree that came without its data has no splits' histograms, and so needs no more of a scene.
  const bare = /** @type {Scene} */ ({ response, unit: "row" });
  const nodes = subtree && treeFigure({ subtree, scene: scene ?? bare });
  if (!scene || !shades) return nodes && figureView(title, nothing, nodes);
  const fill = subtree ? regions(scene, subtree) : surface(scene, shades);
  const description = `The predictions of a ${title}. ${sliceNote(scene)}`;
  const map = partition(scene, { description, marks: [fill, points({ scene })] });
  return html`${nodes ? figureView(title, nothing, nodes) : nothing}
    ${figureView(nodes ? "Its partition" : title, legend(response), map)}
    ${scene.heldRow === null ? nothing : html`<p class="note">${sliceNote(scene)}</p>`}`;
}

/** @param {Scene} scene */
const sliceNote = ({ heldRow }) =>
  heldRow === null ? "" : `The other predictors are held at a typical row, X[${heldRow}].`;
