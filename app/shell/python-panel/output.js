/** What a tab's last run gave, or how far its present one has come. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { runningLine } from "../../runtime/console.js";
import { partView } from "./parts.js";

/**
 * @import { Failure, Outcome } from "#generated/kit.js"
 * @import { Run, Runner } from "./runner.js"
 */

/** A run that takes longer than this says where it is. */
const PATIENCE_MS = 2000;

/**
 * @param {Runner} runner
 * @param {string} id of the tab
 * @param {string} code that is in the tab now
 */
export function output(runner, id, code) {
  const run = runner.runs.get(id);
  const hint = html`<p class="muted">Press Run.</p>
    <p class="note">Or press Ctrl+Enter. Escape, then Tab, leaves the editor.</p>`;
  const isOutdated = run?.outcome && run.code !== code;
  return html`${isOutdated ? html`<p class="note outdated">This output is from earlier code.</p>` : nothing}
    <div class="printed card" tabindex="0" role="log" aria-label="Output" aria-busy=${runner.isRunning}>
      ${!run ? hint : run.outcome ? ended(runner, run, run.outcome) : html`<pre>${run.printed}</pre>`}
    </div>${run && !run.outcome ? going(runner, run) : nothing}${run ? whereRun(runner, { ...run, code }) : nothing}`;
}

/**
 * @param {Runner} runner
 * @param {Run} run
 */
function going(runner, { id, started }) {
  const say = (/** @type {string} */ text) => html`<p class="note" role="status">${text}</p>`;
  if (started === null)
    return say(runner.distributions.has(id) ? "Fetching the packages…" : "Starting Python…");
  const [ms, line] = [performance.now() - started, runningLine()];
  if (ms < PATIENCE_MS) return say("Running…");
  return html`<p class="notice slow">Still running after ${Math.floor(ms / 1000)} s${line ? `, at line ${line}` : ""}.
    If that is in a loop that can never end, press Stop.</p>`;
}

/**
 * @param {Runner} runner
 * @param {Run} run
 * @param {Outcome} outcome
 */
function ended(runner, run, { parts, failure, notes, wantsInput }) {
  const isBare = !parts.length && !failure && !wantsInput;
  const hasPictures = parts.some(({ kind }) => kind !== "text");
  const earlier = failure && !hasPictures ? run.lastGood : [];
  return html`${isBare ? html`<p class="muted">The code printed nothing.</p>` : nothing}
    ${guard([parts], () => parts.map(partView))}
    ${wantsInput ? inputField(runner, run) : nothing}
    ${failure ? failureView(runner, run, failure) : nothing}
    ${notes.map((note) => html`<p class="notice">${note}</p>`)}
    ${
      earlier.length
        ? html`<div class="earlier"><p class="note">From the last run that worked:</p>
          ${guard([earlier], () => earlier.map(partView))}</div>`
        : nothing
    }`;
}

/** @param {Element} [element] */
const reveal = (element) =>
  requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));

/** @param {Element} [field] */
const focus = (field) => requestAnimationFrame(() => /** @type {HTMLElement} */ (field)?.focus());

/**
 * @param {Runner} runner
 * @param {Run} run
 */
function inputField(runner, run) {
  /** A form would not submit in a sandboxed frame. @param {KeyboardEvent} event */
  const onKey = ({ key, isComposing, target }) => {
    if (key === "Enter" && !isComposing)
      runner.answer(run, /** @type {HTMLInputElement} */ (target).value);
  };
  return html`<input type="text" aria-label="Input" placeholder="Type here, and press Enter" autocomplete="off"
    autocapitalize="off" enterkeyhint="send" @keydown=${onKey} ${ref(focus)}>`;
}

/**
 * @param {Runner} runner
 * @param {Run} run
 * @param {Failure} failure
 */
function failureView(runner, run, { message, advice, needsRestart }) {
  const restarted = needsRestart ? " Python has started again, and your code is unchanged." : "";
  return html`<div class="failure" ${ref(reveal)}><pre class="bad">${message.trimEnd()}</pre>
    ${advice ? html`<p>${advice}${restarted}</p>` : nothing}${offerView(runner, run)}</div>`;
}

/**
 * @param {Runner} runner
 * @param {Run} run
 */
function offerView(runner, run) {
  const { address, problem } = run.offer ?? {};
  if (!address) return problem ? html`<p>${problem}</p>` : nothing;
  return html`<div class="notice offer"><p>Or run this code in Pyodide's full distribution, which has
      ${run.outcome?.failure?.missing}. That downloads tens of megabytes from <strong>${new URL(address).host}</strong>.
      Your code and data stay in this browser.</p>
    <button name="distribution" @click=${() => runner.moveTo(run, address)}>Download it and run</button></div>`;
}

/**
 * @param {Runner} runner
 * @param {Run} run
 */
function whereRun(runner, run) {
  if (!runner.distributions.has(run.id) || !run.outcome) return nothing;
  return html`<p class="note">This tab runs in Pyodide's full distribution.
    <button class="quiet" @click=${() => runner.moveTo(run)}>Use the site's own Python</button></p>`;
}
