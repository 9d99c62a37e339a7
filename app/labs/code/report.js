/** What is said of a run: the badge, the fault with its hint, and the smallest table that has it. */

import { html, nothing } from "lit";
import { count } from "../../widgets/format.js";

/**
 * @import { Attempt, Call, View } from "#generated/labs/code.js"
 * @import { Workbench } from "./workbench.js"
 */

const UNWRITTEN = "The function does nothing yet. Put your code in place of the three dots.";

/**
 * @param {View} view
 * @param {Workbench} workbench
 */
const attemptOf = ({ settings }, { runs }) => (settings.finished ? undefined : runs.shown?.attempt);

/** @param {Attempt} attempt */
function tally({ tables }) {
  const marks = Object.values(tables);
  return { right: marks.filter(Boolean).length, all: marks.length };
}

/**
 * @param {View} view
 * @param {Workbench} workbench
 * @param {() => void} onPress
 */
export function badge(view, workbench, onPress) {
  const [status, tone, text] = badgeOf(view, workbench);
  return html`<button class="quiet badge ${tone}" data-status=${status} @click=${onPress}>${text}</button>`;
}

/**
 * @param {View} view
 * @param {Workbench} workbench
 */
function badgeOf(view, workbench) {
  const attempt = attemptOf(view, workbench);
  if (workbench.runs.isSlow) return ["running", "muted", "Running…"];
  if (!attempt || attempt.verdict === "unwritten") return ["unwritten", "muted", "Not checked yet"];
  if (workbench.isEdited) return ["edited", "muted", "Edited since its run"];
  if (attempt.verdict === "error") return ["error", "bad", "✗ Error"];
  const { right, all } = tally(attempt);
  const isBrief = view.size !== "wide" || view.settings.write === "impurity";
  if (attempt.verdict === "passed")
    return ["passed", "good", isBrief ? "✓ Passed" : "✓ Agrees with the numpy reference"];
  return ["wrong", "bad", `✗ Wrong on ${all - right} of ${count(all, "table")}`];
}

/**
 * Return a fault's message, after the line that it is at.
 * @param {NonNullable<Attempt["fault"]>} fault
 * @param {string} name of the function in the editor
 */
function located({ lines, message }, name) {
  const [innermost, line] = Object.entries(lines).at(-1) ?? [];
  if (!innermost) return message;
  if (innermost === name) return `Line ${line}: ${message}`;
  const caller = lines[name] ? `, called from line ${lines[name]} here` : "";
  return `Line ${line} of your ${innermost}${caller}: ${message}`;
}

/**
 * Return a line or two for a phone, which opens the whole report.
 * @param {View} view
 * @param {Workbench} workbench
 * @param {() => void} onPress
 */
export function summary(view, workbench, onPress) {
  const attempt = attemptOf(view, workbench);
  if (attempt?.verdict === "unwritten") return html`<p class="note">${UNWRITTEN}</p>`;
  const { fault, hint, printed } = attempt ?? {};
  const text = fault && (fault.isError ? located(fault, view.settings.write) : hint);
  if (!text && !printed) return nothing;
  return html`<button name="details" class="summary ${fault ? "fault" : ""}" @click=${onPress}>
    <span>${text || printed}</span><b>More</b></button>`;
}

/**
 * @param {View} view
 * @param {Workbench} workbench
 * @param {boolean} isWhole whether to list the tables too
 */
export function report(view, workbench, isWhole) {
  const attempt = attemptOf(view, workbench);
  const name = view.settings.write;
  if (!attempt || attempt.verdict === "unwritten") {
    const advice = attempt ? UNWRITTEN : "Ctrl+Enter runs. Escape, then Tab, leaves the editor.";
    return html`<p class="note">${isWhole && !attempt ? "Press Run, and your code is tried on some small tables and on the one in the picture." : advice}</p>
      ${printedBy(attempt)}`;
  }
  const { fault, hint, call, tables } = attempt;
  const table = (/** @type {[string, boolean]} */ [title, isRight]) =>
    html`<li class=${isRight ? "good" : "bad"}>${isRight ? "✓" : "✗"} ${title}</li>`;
  const subject = workbench.isEdited ? "The code that you last ran" : "It";
  const passing = `${subject} ${name === "impurity" ? "works as an impurity" : "is as good as the reference"}`;
  return html`<div class="report ${fault ? "fault" : "sound"}" tabindex="0" role="group" aria-label="The check">
    <div class="findings">
      ${
        fault
          ? html`<p class="message">${located(fault, name)}</p>${hint ? html`<p class="hint"><b>Hint.</b> ${hint}</p>` : nothing}`
          : html`<p class="message">${passing} on all ${count(tally(attempt).all, "table")}.</p>`
      }
      ${authorsOf(attempt)}${printedBy(attempt)}
    </div>
    ${call ? smallestTable(call) : nothing}
  </div>
  ${isWhole ? html`<ul class="tables">${Object.entries(tables).map(table)}</ul>` : nothing}`;
}

/** @param {Attempt} attempt */
function authorsOf({ authors }) {
  const list = new Intl.ListFormat("en-GB");
  const parts = [true, false].flatMap((isOwn) => {
    const names = Object.keys(authors).filter((name) => authors[name] === isOwn);
    return names.length ? [`${isOwn ? "your" : "the reference's"} ${list.format(names)}`] : [];
  });
  return parts.length
    ? html`<p class="note authors">It ran on ${parts.join(", and on ")}.</p>`
    : nothing;
}

/** @param {Attempt} [attempt] */
function printedBy(attempt) {
  if (!attempt?.printed) return nothing;
  const when = attempt.call ? " for that table" : attempt.drawing ? " for the first table" : "";
  return html`<p class="note">It printed${when}:</p><pre class="output">${attempt.printed}</pre>`;
}

/** @param {Call} call */
function smallestTable({ head, rows, others }) {
  const row = (/** @type {string[]} */ cells) =>
    html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<div class="smallest"><p class="note">The smallest ${rows.length ? "table" : "tree"} found that shows it</p>
    ${rows.length ? html`<table><thead><tr>${head.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead><tbody>${rows.map(row)}</tbody></table>` : nothing}
    ${others.length ? html`<pre>${others.join("\n")}</pre>` : nothing}</div>`;
}
