/** The panel that shows how close the contest at the selected node was. */

import { html, nothing } from "lit";
import { count, number, whole } from "../../widgets/format.js";
import { ruleOf } from "../../widgets/subtree.js";
import { predictorPicker } from "../kit/predictor-picker.js";
import { cutAt, scoreCurves } from "./curves.js";
import { cutByHand } from "./moves.js";

/** @import { RankedCut, Stage, View } from "#generated/labs/grow.js" */

/**
 * Return the contest. On a phone, its table is a panel of its own.
 * @param {View} view
 * @param {Stage} stage
 * @returns {import("../kit/lab.js").Panel[]}
 */
export function contestPanels(view, stage) {
  const { node, best, curves, runnerUp } = stage.contest;
  const { scene } = view.result;
  const where = ruleOf(stage.tree, node);
  const place = where.length < 42 ? `where ${where}` : "at the selected node";
  const panel = { id: "contest", title: `Contest ${node ? place : "at the root"}`, tab: "Contest" };
  if (!best) {
    const rows = count(stage.tree.weight[node], scene.unit);
    const body = html`<p class="note">This node of ${rows} allows no cut: there is no gap to cut in, or a side would be smaller than the smallest leaf.</p>`;
    return [{ ...panel, body }];
  }
  const take = (/** @type {string} */ rule) => cutByHand(view, stage, node, rule);
  const aimed = curves[view.ui.curve] && cutAt(curves[view.ui.curve], view.ui.cut);
  const isPhone = view.size === "phone";
  const others =
    scene.columns.length > curves.length &&
    `The best ${curves.length} of ${whole(scene.columns.length)}`;
  const contest = {
    ...panel,
    title: isPhone ? "Contest" : panel.title,
    note: html`${others ? html`${others} ${focusPicker(view, stage)}` : nothing}
      ${aimed ? html`<button @click=${() => take(aimed.rule)}>Cut at the line</button>` : nothing}
      <button ?disabled=${!runnerUp || runnerUp.isMade} @click=${() => runnerUp && take(runnerUp.rule)}>
        Take the runner-up</button>`,
    figure: scoreCurves(view, stage, take),
  };
  const body = podium(stage, take);
  return isPhone ? [contest, { id: "podium", title: "Best cuts", body }] : [{ ...contest, body }];
}

/**
 * @param {Stage} stage
 * @param {(rule: string) => void} take
 */
function podium({ contest: { best, nextBest, rival, cuts } }, take) {
  /**
   * @param {string} title
   * @param {RankedCut | null} cut
   */
  const row = (title, cut) =>
    cut
      ? html`<tr class=${cut.isMade ? "chosen" : ""}><th scope="row">${title}</th>
          <td class="text">${cut.text}</td><td>gains ${number(cut.gain, 4)}</td>
          <td>${cut === best ? nothing : `margin ${number(cut.margin, 2)} (${cut.behind})`}</td>
          <td>${cut.isMade ? "made" : html`<button aria-label="Take ${cut.text}" @click=${() => take(cut.rule)}>Take</button>`}</td></tr>`
      : nothing;
  return html`<div class="podium"><table><tbody>
    ${row(`Best of ${whole(cuts)}`, best)}${row("Next best cut", nextBest)}${row("Rival predictor", rival)}
  </tbody></table></div>`;
}

/**
 * Return a way to any predictor.
 * @param {View} view
 * @param {Stage} stage
 */
export function focusPicker({ result: { scene }, set }, { contest: { curves, focus } }) {
  const choose = (/** @type {string} */ predictor) => set({ predictor });
  const label = "Predictor to draw large";
  return predictorPicker("predictor", label, scene.columns, curves[focus].name, choose, true);
}
