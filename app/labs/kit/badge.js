/** The badge that says whether the engine's tree is the reference's, and what was compared. */

import { html, nothing } from "lit";
import { whole } from "../../widgets/format.js";

/**
 * @import { Parity } from "#generated/kit.js"
 * @typedef {import("./lab.js").View<{ check: boolean }, { parity: Parity }, unknown>} View
 */

const BADGES = {
  checking: ["muted", "Checking against the reference…", "Checking…"],
  same: ["good", "✓ Same tree as the numpy reference", "✓ Checked"],
  differs: ["bad", "✗ Differs from the numpy reference", "✗ Differs"],
  offered: ["muted", "Not checked: run the reference", "Check"],
  "too deep": ["muted", "Too deep for the reference to check", "Unchecked"],
};

/** @type {Record<string, string>} */
const COMPARED = {
  rows: "Rows given to both, counting copies",
  splits: "Splits: predictor, threshold or levels, and side for blanks",
  leaves: "Leaves: rows and prediction",
  subtrees: "Subtrees on the pruning path: α, leaves and cost",
};

/** @param {View} view */
export function badge({ result: { parity }, set, openDialog, isPreview, size }) {
  if (isPreview) return nothing;
  const [tone, long, short] = BADGES[parity.status];
  const text = size === "wide" ? long : short;
  const open = () =>
    parity.status === "offered"
      ? set({ check: true })
      : openDialog("The check against the reference", () => details(parity));
  return html`<button class="quiet badge ${tone}" data-status=${parity.status} @click=${open}>${text}</button>`;
}

/** @param {View} view */
export function mismatch({ result: { parity } }) {
  if (!parity.difference) return nothing;
  const { where, what, engine, reference } = parity.difference;
  return html`<p class="notice bad" role="alert"><strong>Do not trust this picture.</strong> It differs
    from the numpy reference at ${where}: the ${what} is ${engine} here, but ${reference} there.</p>`;
}

/** @param {Parity} parity */
function details({ status, compared }) {
  const row = (/** @type {[string, number]} */ [key, n]) =>
    html`<tr><td>${COMPARED[key]}</td><td>${whole(n)}</td></tr>`;
  return html`<p>The picture comes from a fast engine that grows many trees at once. After each fit,
      a short textbook program that shares no code with it grows and prunes a tree on the same rows,
      here in your browser.</p>
    <p class=${BADGES[status][0]}>${BADGES[status][1]}</p>
    <table><tbody>${Object.entries(compared ?? {}).map(row)}</tbody></table>
    <p class="note">Counts and predictors must be equal, and thresholds equal to the last digit or
      so. Predictions must agree to 11 digits, and each α to 8.</p>`;
}
