/** A panel for each case of the experiment: its picture, its numbers and a way into its lab. */

import { html, nothing } from "lit";
import { count, number, whole } from "../../widgets/format.js";
import { exhibitFigure, FIGURES } from "./figures.js";
import { answerOf, testNote } from "./question.js";

/**
 * @import { Case, View } from "#generated/labs/claims.js"
 * @import { Panel } from "../kit/lab.js"
 */

/**
 * @param {View} view
 * @returns {Panel[]}
 */
export function casePanels(view) {
  const { cases, exhibit } = view.result;
  if (answerOf(view) && view.settings.samples) {
    const panels = cases.map((each, i) => casePanel(view, each, i));
    return view.size === "phone" ? [...panels, numbersPanel(view)] : panels;
  }
  if (exhibit) return [{ id: "exhibit", title: "The tree", figure: exhibitFigure(exhibit) }];
  const body = html`<div class="waiting muted">
    <p>Once you have answered, the experiment runs here.</p>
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

/**
 * @param {View} view
 * @param {Case} each
 * @param {number} place
 * @returns {Panel}
 */
function casePanel(view, each, place) {
  const { name, first } = each;
  const tab = view.result.cases.length > 1 ? `Case ${place + 1}` : "Picture";
  const card = { id: place ? "second" : "first", title: name, tab };
  if (!first)
    return { ...card, body: html`<div class="waiting muted"><p>No result yet.</p></div>` };
  const numbers = Object.entries(first.numbers);
  const summary = numbers.map(([label, value]) => `${label}: ${written(value)}.`).join(" ");
  const isTabbed = view.size === "phone";
  return {
    ...card,
    note: html`${isTabbed ? `${name}:` : nothing} <strong class="finding">${finding(each)}</strong>`,
    figure: FIGURES[view.result.claim.id](first, summary),
    body: isTabbed ? undefined : measurements(view, each),
  };
}

/**
 * On a phone, the numbers of every case have a tab to themselves.
 * @param {View} view
 * @returns {Panel}
 */
const numbersPanel = (view) => ({
  id: "measured",
  title: "What was measured",
  tab: "Measured",
  body: html`${testNote(view)}
    ${view.result.cases.map((each) => html`<h3>${each.name}</h3>${measurements(view, each)}`)}`,
});

/**
 * @param {View} view
 * @param {Case} each
 */
function measurements(view, { name, link, tried, first, means }) {
  if (!first) return nothing;
  const row = (/** @type {[string, number]} */ [label, value]) =>
    html`<tr><th scope="row">${label}</th><td>${written(value)}</td>${tried > 1 ? html`<td>${written(means[label])}</td>` : nothing}</tr>`;
  const head = html`<thead><tr><th>Measured</th><th>As drawn</th><th>Mean of ${tried}</th></tr></thead>`;
  return html`<table class="measured">${tried > 1 ? head : nothing}<tbody>${Object.entries(first.numbers).map(row)}</tbody></table>
    <p class="way-in">${view.link(`Open “${name}” in its lab`, link)}</p>`;
}
