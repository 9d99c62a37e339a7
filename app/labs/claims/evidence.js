/** A panel for each case of the experiment: its picture, its numbers and a way into its lab. */

import { html, nothing } from "lit";
import { count, number, whole } from "../../widgets/format.js";
import { exhibitFigure, FIGURES } from "./figures.js";
import { answerOf } from "./question.js";

/**
 * @import { Case, View } from "#generated/labs/claims.js"
 * @import { Panel } from "../kit/lab.js"
 */

/** @param {View} view @returns {Panel[]} */
export function casePanels(view) {
  const { cases, exhibit } = view.result;
  if (answerOf(view) && view.settings.samples)
    return cases.map((each, i) => casePanel(view, each, i ? "second" : "first"));
  if (exhibit)
    return [{ id: "exhibit", title: "The tree", figure: exhibitFigure(exhibit), height: 16 }];
  const body = html`<div class="waiting muted">
    <p>Commit to an answer. The experiment then runs here, in your browser.</p>
    <p>Choose “It depends” if you expect the claim to hold in some ordinary cases and fail in others.</p></div>`;
  return [{ id: "pending", title: "The experiment", body }];
}

/** @param {number} value */
const written = (value) =>
  Math.abs(value - Math.round(value)) < 1e-9 ? whole(Math.round(value) || 0) : number(value);

/** @param {Case} each */
function finding({ held, tried }) {
  if (tried > 1) return `The claim holds in ${held} of ${count(tried, "sample")}`;
  return held ? "The claim holds here" : "The claim fails here";
}

/** @param {View} view @param {Case} each @param {string} id @returns {Panel} */
function casePanel(view, each, id) {
  const { name, link, tried, first, means } = each;
  if (!first)
    return { id, title: name, body: html`<div class="waiting muted"><p>No result yet.</p></div>` };
  const numbers = Object.entries(first.numbers);
  const summary = numbers.map(([label, value]) => `${label}: ${written(value)}.`).join(" ");
  const row = (/** @type {[string, number]} */ [label, value]) =>
    html`<tr><th scope="row">${label}</th><td>${written(value)}</td>${tried > 1 ? html`<td>${written(means[label])}</td>` : nothing}</tr>`;
  const head = html`<thead><tr><th>Measured</th><th>As drawn</th><th>Mean of ${tried}</th></tr></thead>`;
  return {
    id,
    title: name,
    note: html`<strong class="finding">${finding(each)}</strong>`,
    height: 16,
    figure: FIGURES[view.result.claim.id](first, summary),
    body: html`<table class="measured">${tried > 1 ? head : nothing}<tbody>${numbers.map(row)}</tbody></table>
      <p class="way-in">${view.link(`Open “${name}” in its lab`, link)}</p>`,
  };
}
