/** The share of right answers against the size of the tree, with the line that picks a size. */

import { CURSOR_KEYS, cursor } from "../../widgets/cursor.js";
import { count, percent } from "../../widgets/format.js";
import { curve } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { selectIfAny } from "../kit/selectors.js";

/**
 * @param {import("#generated/labs/start.js").View} view
 * @returns {import("../kit/lab.js").Panel}
 */
export function scoresPanel({ result, settings, set }) {
  const sizes = result.size.starts;
  const index = settings.line === null ? selectIfAny(result.size, settings) : null;
  const isTesting = settings.crowd === "test";
  // Until the test, the curve goes only as far as the student has grown the tree.
  const training = result.trainingAccuracy.slice(0, isTesting ? undefined : (index ?? 0) + 1);
  const scores = isTesting ? result.testAccuracy : training;
  const label =
    index === null ? undefined : `${count(index + 1, "leaf")} · ${percent(scores[index])}`;
  const lowest = Math.min(0.5, ...result.testAccuracy);
  return {
    id: "scores",
    title: "Right answers",
    height: 21,
    figure: plot({
      description: `The share of right answers against the number of leaves. ${label ?? "No size is chosen"}.`,
      keys: CURSOR_KEYS,
      x: { title: "Leaves", domain: [1, sizes.length], whole: true },
      y: { title: "Share right", domain: [lowest, 1.02], format: percent },
      margins: { top: 26, right: 58 },
      marks: [
        curve({
          x: sizes.slice(0, training.length),
          y: training,
          color: "train",
          label: isTesting ? "Earlier" : undefined,
        }),
        isTesting && curve({ x: sizes, y: result.testAccuracy, color: "test", label: "New" }),
        cursor({
          stops: sizes,
          index,
          label,
          y: scores[index ?? 0],
          onMove: (i, isFinal) => set({ leaves: i + 1, line: null }, isFinal),
        }),
      ],
      table: () => ({
        head: ["Leaves", "Earlier applicants", ...(isTesting ? ["New applicants"] : [])],
        rows: Array.from(training, (share, i) => [i + 1, share, ...(isTesting ? [scores[i]] : [])]),
      }),
    }),
  };
}
