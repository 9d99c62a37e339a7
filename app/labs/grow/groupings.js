/** The panels on a category's levels, or a number's blanks, and the ways to send them to two sides. */

import { html } from "lit";
import { barsFigure } from "../../widgets/bars.js";
import { count, number, percent } from "../../widgets/format.js";
import { paletteOf } from "../../widgets/palette.js";
import { focusPicker } from "./contest.js";

/**
 * @import { Groupings, Stage, View } from "#generated/labs/grow.js"
 * @import { Panel } from "../kit/lab.js"
 */

/**
 * @param {View} view
 * @param {Stage} stage
 * @returns {Panel[]}
 */
export function groupingPanels(view, stage) {
  const { groupings } = stage;
  if (groupings) return [groupsPanel(view, stage, groupings), waysPanel(groupings)];
  const body = html`<p class="note">At this node, this predictor has neither a few levels to group nor blanks to place.</p>`;
  return [
    { id: "groups", title: "Groups", note: focusPicker(view, stage), body },
    { id: "groupings", title: "Groupings", body },
  ];
}

/**
 * @param {View} view
 * @param {Stage} stage
 * @param {Groupings} groupings
 * @returns {Panel}
 */
function groupsPanel(view, stage, { predictor, isCategory, groups, shareOf }) {
  const { response, unit } = view.result.scene;
  const title = shareOf ? `Share ${shareOf}` : `Mean ${response.title}`;
  const write = (/** @type {number} */ mean) =>
    shareOf ? percent(mean) : paletteOf(response).text(mean);
  const bars = groups.map(({ name, rows, mean }, i) => ({
    name,
    value: mean,
    text: shareOf ? `${write(mean)} of ${count(rows, unit)}` : write(mean),
    color: !isCategory && i === groups.length - 1 ? "accent" : "train",
  }));
  const phrases = bars.map(({ name, text }) => `${name}, ${text}`).join("; ");
  return {
    id: "groups",
    title: isCategory ? `${predictor}, in order` : `${predictor} and its blanks`,
    tab: "Groups",
    note: view.size === "phone" ? "" : focusPicker(view, stage),
    figure: barsFigure({
      description: `${title} by ${predictor}: ${phrases}.`,
      title,
      bars,
      format: write,
    }),
  };
}

/**
 * @param {Groupings} groupings
 * @returns {Panel}
 */
function waysPanel({ predictor, isCategory, ways }) {
  const bars = ways.map(({ name, gain, isMarked }) => ({
    name: isCategory ? name : `blanks ${name}`,
    value: gain,
    text: `${number(gain)}${isMarked ? ` · ${isCategory ? "tried" : "kept"}` : ""}`,
    color: isMarked ? "accent" : "train",
  }));
  const phrases = bars.slice(0, 10).map(({ name, text }) => `${name} gains ${text}`);
  return {
    id: "groupings",
    title: isCategory ? `${count(ways.length, "grouping")}, best first` : "Where the blanks can go",
    tab: "Gains",
    figure: barsFigure({
      description: `Ways to split on ${predictor}: ${phrases.join("; ") || "none is allowed"}.`,
      title: isCategory ? "Gain of these against the rest" : "Gain",
      bars,
    }),
  };
}
