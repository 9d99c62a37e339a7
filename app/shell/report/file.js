/** A report as one HTML file, which has no script and loads nothing. Lit keeps all text as text. */

import { html, nothing, render } from "lit";
import { markdown } from "../lesson/markdown.js";

/** @import { Data, Exhibit, Section } from "./section.js" */

const HEAD = `<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Tree Lab report</title>
<style>
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; color: #1c2430; overflow-wrap: anywhere }
h1 { margin-bottom: 0 } h2 { margin-top: 2.2em; border-bottom: 2px solid #d9dee6 } h3 { margin: 1.5em 0 0.4em }
table { border-collapse: collapse; font-size: 0.92em; overflow-wrap: break-word }
th, td { padding: 0.2em 1.2em 0.2em 0; border-bottom: 1px solid #d9dee6; text-align: left; vertical-align: top }
figure { margin: 1.2em 0; break-inside: avoid; overflow-x: auto } img { max-width: 100%; border: 1px solid #d9dee6; border-radius: 8px }
figcaption, small { color: #556070; font-size: 0.88em }
pre { padding: 1em; border-radius: 8px; background: #f3f5f8; font-size: 0.82em } pre, .notes { white-space: pre-wrap }
</style>`;

/**
 * @param {Section[]} sections
 * @param {Date} date
 */
export function reportFile(sections, date) {
  const body = document.createElement("body");
  const isNew = (/** @type {number} */ i) =>
    JSON.stringify(sections[i].data) !== JSON.stringify(sections[i - 1]?.data);
  render(
    html`<main><h1>Tree Lab report</h1><small>${date.toLocaleDateString("en-GB", { dateStyle: "long" })}</small>
      ${sections.map((section, i) => [isNew(i) ? dataPart(section.data) : nothing, labPart(section)])}</main>`,
    body,
  );
  return `<!doctype html>\n<html lang="en"><head>${HEAD}</head>${body.outerHTML}</html>\n`;
}

/** @param {Data | null} data */
function dataPart(data) {
  if (!data) return nothing;
  const hasMeanings = data.columns.some(([, meaning]) => meaning);
  const kept = (/** @type {string[]} */ cells) => cells.filter((_, i) => hasMeanings || i !== 1);
  return html`<section class="data"><h2>The data: ${data.title}</h2>
    <p>${data.about} <small>${data.credit}</small></p><p>${data.words}</p>
    ${table(data.columns.map(kept), kept(["Column", "Meaning", "Values"]))}</section>`;
}

/** @param {Section} section */
function labPart({ question, link, isComplete, choices, score, exhibits, script, notes }) {
  const part = (/** @type {string} */ title, /** @type {unknown} */ content, isThere = true) =>
    isThere ? html`<h3>${title}</h3>${content}` : nothing;
  const plain = (/** @type {unknown} */ words) => words;
  return html`<section class="lab"><h2>${question}</h2>
    <p><a href=${link}>Open this in Tree Lab</a>.
      ${isComplete ? nothing : "The run had not finished, so its script goes further than these figures."}</p>
    ${part("Notes", html`<p class="notes">${notes}</p>`, !!notes)}
    ${part("Choices", table(choices), choices.length > 0)}
    ${part("Scores", markdown(score, { term: plain, labLink: plain }), !!score)}
    ${part("Figures", exhibits.map(exhibit), exhibits.length > 0)}
    ${part("Script", html`<pre><code>${script}</code></pre>`)}</section>`;
}

/** @param {Exhibit} shown */
function exhibit({ title, description, svg, table: numbers }) {
  const picture = svg
    ? html`<img alt=${title} src=${`data:image/svg+xml,${encodeURIComponent(svg)}`}>`
    : html`<strong>${title}</strong>${table(numbers?.rows ?? [], numbers?.head)}`;
  return html`<figure>${picture}<figcaption>${description}</figcaption></figure>`;
}

/**
 * @param {unknown[][]} rows each led by its name
 * @param {string[]} [head]
 */
function table(rows, head) {
  const row = (/** @type {unknown[]} */ [name, ...cells]) =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<table>
    ${head ? html`<thead><tr>${head.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>` : nothing}
    <tbody>${rows.map(row)}</tbody></table>`;
}
