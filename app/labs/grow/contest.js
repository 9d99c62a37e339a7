/** The panel that shows how close the contest at the selected node was. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { count, number, whole } from "../../widgets/format.js";
import { ruleOf } from "../../widgets/subtree.js";
import { cutAt, scoreCurves } from "./curves.js";
import { cutByHand } from "./moves.js";

/** @import { RankedCut, Stage, View } from "#generated/labs/grow.js" */

/** @param {View} view @param {Stage} stage @returns {import("../kit/lab.js").Panel} */
export function contestPanel(view, stage) {
  const { node, best, curves, runnerUp } = stage.contest;
  const { scene } = view.result;
  const where = ruleOf(stage.tree, node);
  const place = where.length < 42 ? `where ${where}` : "at the selected node";
  const panel = { id: "contest", title: `Contest ${node ? place : "at the root"}` };
  if (!best) {
    const rows = count(stage.tree.weight[node], scene.unit);
    return {
      ...panel,
      body: html`<p class="note">This node of ${rows} allows no cut: there is no gap to cut in, or a side would be smaller than the smallest leaf.</p>`,
    };
  }
  const take = (/** @type {string} */ rule) => cutByHand(view, stage, node, rule);
  const aimed = curves[view.ui.curve] && cutAt(curves[view.ui.curve], view.ui.cut);
  return {
    ...panel,
    height: curves.length > 1 ? 24 : 13,
    note: html`${scene.columns.length > curves.length ? picker(view, stage) : nothing}
      ${aimed ? html`<button @click=${() => take(aimed.rule)}>Cut at the line</button>` : nothing}
      <button ?disabled=${!runnerUp || runnerUp.isMade} @click=${() => runnerUp && take(runnerUp.rule)}>
        Take the runner-up</button>`,
    figure: scoreCurves(view, stage, take),
    body: podium(stage, take),
  };
}

/** @param {Stage} stage @param {(rule: string) => void} take */
function podium({ contest: { best, nextBest, rival, cuts } }, take) {
  /** @param {string} title @param {RankedCut | null} cut */
  const row = (title, cut) =>
    cut
      ? html`<tr class=${cut.isMade ? "chosen" : ""}><th scope="row">${title}</th>
          <td class="text">${cut.text}</td><td>gains ${number(cut.gain, 4)}</td>
          <td>${cut === best ? nothing : `margin ${number(cut.margin, 2)} (${cut.behind})`}</td>
          <td>${cut.isMade ? "made" : html`<button aria-label="Take ${cut.text}" @click=${() => take(cut.rule)}>Take</button>`}</td></tr>`
      : nothing;
  return html`<table class="podium"><tbody>
    ${row(`Best of ${whole(cuts)}`, best)}${row("Next best cut", nextBest)}${row("Rival predictor", rival)}
  </tbody></table>`;
}

/** Return a way to any predictor, where they are too many to draw. @param {View} view @param {Stage} stage */
function picker({ result: { scene }, set }, { contest: { curves, focus } }) {
  const { columns } = scene;
  const choose = (/** @type {Event} */ event) =>
    set({ predictor: /** @type {HTMLSelectElement} */ (event.target).value });
  const options = guard([columns.join()], () =>
    columns.map((name) => html`<option value=${name}>${name}</option>`),
  );
  const { name } = curves[focus];
  return html`The best ${curves.length} of ${whole(columns.length)}
    <select name="predictor" aria-label="Predictor to draw large" .value=${name} @change=${choose}>
      <option value=${name} hidden>${name}</option>${options}</select>`;
}
