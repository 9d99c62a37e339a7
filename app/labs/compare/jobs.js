/** The closing table: which method suits which job, beside how each did on the data in hand. */

import { html } from "lit";
import { metricOf } from "../kit/metrics.js";

/** Each job, the method for it and its row's key, why, and where the course shows that. */
const JOBS = [
  [
    "Each decision must be explained",
    "A pruned tree",
    "tree",
    "It can be read, and often costs little.",
    "lab=compare&step=4",
  ],
  [
    "Effects are smooth, or go beyond the data",
    "A linear model",
    "linear",
    "Trees build a slope out of steps, and stay flat past their last row.",
    "lab=shapes&step=1",
  ],
  [
    "A good answer with no tuning",
    "A random forest",
    "forest",
    "More trees do no harm, and the out-of-bag error is free.",
    "lab=forest&step=1",
  ],
  [
    "A few useful predictors among many",
    "Bagging",
    "bagging",
    "With a small m, most splits would see only useless ones.",
    "lab=compare&step=5",
  ],
  [
    "The lowest error, with time to tune",
    "Boosting",
    "boosting",
    "It often wins, but λ and the number of trees have to suit each other.",
    "lab=tune&step=2",
  ],
  [
    "Tens of thousands of rows",
    "Histogram boosting",
    "histogram",
    "Binning the predictors makes each tree far quicker.",
    "lab=boost",
  ],
];

/** @param {import("#generated/labs/compare.js").View} view */
export function jobsPanel(view) {
  const { text } = metricOf(view);
  const line = (/** @type {string[]} */ [job, method, key, why, keys]) =>
    html`<tr><th scope="row">${job}</th><td>${view.link(method, keys)}</td><td class="why muted">${why}</td>
      <td>${text(view.result.rows.find((row) => row.key === key)?.error ?? null)}</td></tr>`;
  return {
    id: "jobs",
    title: "Which method suits which job",
    tab: "Jobs",
    isTall: true,
    note: "Rules of thumb: your own test rows have the last word",
    body: html`<table class="jobs"><thead><tr><th scope="col">The job</th><th scope="col">Try first</th>
      <th scope="col" class="why">Why</th><th scope="col">Error here</th></tr></thead>
      <tbody>${JOBS.map(line)}</tbody></table>`,
  };
}
