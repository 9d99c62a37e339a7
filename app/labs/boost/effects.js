/** Boosted stumps as one curve for each predictor. */

import { html } from "lit";
import { extent, valueText } from "../../widgets/axes.js";
import { count, whole } from "../../widgets/format.js";
import { horizontalLine } from "../../widgets/guides.js";
import { curve } from "../../widgets/marks.js";
import { multiples } from "../../widgets/multiples.js";
import { plot } from "../../widgets/plot.js";
import { roundShown } from "./shown.js";

/** @import { Effect, Effects, View } from "#generated/labs/boost.js" */

const MAX_CURVES = { wide: 6, column: 4, phone: 2 };

/**
 * @param {View} view
 * @param {Effects} effects
 */
export function effectsPanel(view, { curves, nUsed }) {
  const { place, round } = roundShown(view);
  const { scene, treeFor, shown: selector } = view.result;
  const panel = { id: "effects", title: "Each predictor's curve", tab: "Curves", height: 22 };
  if (!curves.length) return { ...panel, body: html`<p>No stump has found anything to split.</p>` };
  const shown = curves.slice(0, MAX_CURVES[view.size]);
  // The scale never falls below the best round's, so that the curves are seen to grow.
  const domain = extent(
    shown.flatMap(({ heights }) => [heights[place], heights[selector.blank ?? 0]]),
  );
  const what = treeFor === null ? scene.response.title : `the score of ${treeFor}`;
  const stumps = (/** @type {Effect} */ { nStumps }) => count(nStumps[place], "stump");
  const nEver = nUsed[nUsed.length - 1];
  return {
    ...panel,
    note: `What it adds to ${what}${nEver > shown.length ? ` · The strongest ${shown.length} of ${whole(nEver)}` : ""}`,
    figure: multiples({
      description: `What each predictor adds to ${what} after ${count(round, "round")}. ${shown.map((each) => `${each.axis.name}: ${stumps(each)}.`).join(" ")}`,
      narrowest: 150,
      table: () => ({
        head: ["Predictor", "Value", "Adds"],
        rows: curves.flatMap((each) =>
          centresOf(each).map((x, i) => [
            each.axis.name,
            valueText(each.axis, x),
            each.heights[place][i],
          ]),
        ),
      }),
      parts: shown.map((each) => ({
        title: each.axis.title,
        note: stumps(each),
        figure: plot({
          description: "",
          x: { ...each.axis, title: "" },
          y: { title: "", domain },
          marks: [
            horizontalLine({ y: 0, color: "muted", width: 1 }),
            curve({ x: centresOf(each), y: each.heights[place], color: "ink" }),
          ],
        }),
      })),
    }),
  };
}

/**
 * Return the middle of each cell along a predictor.
 * @param {Effect} effect
 */
function centresOf({ axis, heights: [{ length }] }) {
  const [low, high] = axis.domain;
  return Array.from({ length }, (_, i) => low + ((high - low) * (i + 0.5)) / length);
}
