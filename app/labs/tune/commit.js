/** Committing to a model, and what the test rows then say of it. */

import { html, nothing } from "lit";
import { barsFigure } from "../../widgets/bars.js";
import { count } from "../../widgets/format.js";
import { LABS } from "../index.js";
import { metricOf } from "../kit/metrics.js";
import { keysWithModel } from "../kit/model.js";
import { choose, chosenCell, keysOf } from "./choice.js";

/** @import { Tested, View } from "#generated/labs/tune.js" */

const MAX_LOOKS = 999;

/** @param {View} view */
export function actions(view) {
  const { result, facts, settings } = view;
  if (result.stopping) return nothing;
  const [{ winner }, cell] = [result.errors, chosenCell(view)];
  const commit = () =>
    view.set((now) => ({
      ...keysOf(view, cell),
      commit: true,
      looks: Math.min(now.looks + 1, MAX_LOOKS),
    }));
  return html`<button ?disabled=${winner === null} @click=${() => choose(view, winner ?? cell)}>
      Lowest CV</button>
    <button class="primary" ?disabled=${settings.commit || !facts.has_test_rows} @click=${commit}>Commit</button>`;
}

/**
 * @param {View} view
 * @returns {import("../kit/lab.js").Panel}
 */
export function testPanel(view) {
  const { result, facts } = view;
  const { errors, cell, tested, winnerTested, guessing } = result;
  const card = { id: "test", title: "The test rows", tab: "Test", height: 19 };
  if (!tested) return { ...card, body: sealed(view) };
  const { text, axis } = metricOf(view);
  /**
   * @param {string} name
   * @param {number} which
   * @param {Tested} on
   */
  const pair = (name, which, { error: { value, low, high } }) => [
    { name: `${name}: CV`, value: errors.cv[which], color: "cv" },
    { name: `${name}: test`, value, color: "train", ...(high >= low && { low, high }) },
  ];
  const bars = [
    ...pair(facts.is_winner_chosen ? "Winner" : "Yours", cell, tested),
    ...(winnerTested && errors.winner !== null && errors.winner !== cell
      ? pair("Winner", errors.winner, winnerTested)
      : []),
    { name: "Guessing", value: guessing, color: "branch" },
  ].map((bar) => ({ ...bar, text: text(bar.value) }));
  return {
    ...card,
    title: count(facts.n_test_rows, "test row"),
    note: "Whiskers: 95% interval",
    figure: barsFigure({
      description: `${bars.map((bar) => `${bar.name} ${bar.text}`).join("; ")}.`,
      ...axis,
      bars,
    }),
    body: html`<p class="note verdict">${verdict(view)} ${onward(view)}</p>`,
  };
}

/** @param {View} view */
function sealed({ facts, settings, control }) {
  if (!facts.has_test_rows)
    return html`<div class="seal"><p>No rows are held out, so nothing can test your choice.</p>${control("holdout")}</div>`;
  const advice = settings.commit
    ? "They open once your model is fitted."
    : settings.looks
      ? "You have seen them once already, so a new choice is no longer blind to them."
      : "No score on this page has used them. Choose by CV, then press Commit.";
  return html`<div class="seal">
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4M12 15v2" /></svg>
    <p><strong>${count(facts.n_test_rows, "test row")}, sealed</strong></p><p class="note">${advice}</p></div>`;
}

/** @param {View} view */
function verdict(view) {
  const { is_clean_test, flattery, against_guessing } = view.facts;
  if (!is_clean_test)
    return html`<strong class="bad">Look ${view.settings.looks} at these rows: a choice made after seeing them is
      tuned on them, and its test error flatters it.</strong>`;
  const gap = metricOf(view)
    .text(Math.abs(flattery ?? 0), 2)
    .replace("%", " points");
  const side = (flattery ?? 0) < 0 ? "above" : "below";
  return [
    flattery === null ? "" : `The winner's CV error was ${gap} ${side} its test error. `,
    against_guessing === "better" ? "" : "Yours is not shown to beat guessing.",
  ];
}

/** Return links that take the model to the labs that can use it. @param {View} view */
function onward({ settings, dataset, link, size }) {
  if (size === "phone") return nothing;
  const ids = [dataset.isClasses && "evaluate", "importance", "explain", "compare"];
  const links = LABS.filter(({ id }) => ids.includes(id)).map(
    ({ id, title }, i) => html`${i ? " · " : ""}${link(title, keysWithModel(id, settings))}`,
  );
  return html`<span class="onward">Take it to: ${links}</span>`;
}
