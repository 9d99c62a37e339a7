/** Each measure against the class share, with the chord that shows a split's gain. */

import { html, nothing } from "lit";
import { percent } from "../../widgets/format.js";
import { distance } from "../../widgets/geometry.js";
import { caption } from "../../widgets/guides.js";
import { curve, dots } from "../../widgets/marks.js";
import { plot } from "../../widgets/plot.js";
import { MEASURES, SPLITS, written } from "./measures.js";

/**
 * @import { Measure, Splits, View } from "#generated/labs/impurity.js"
 * @import { Mark } from "../../widgets/plot.js"
 */

const GUIDE = { color: "muted", width: 1, dash: [2, 3] };

/**
 * @param {View} view
 * @param {Splits} splits
 * @returns {import("../kit/lab.js").Panel[]}
 */
export function curvePanels({ settings: { chords }, showsEverything, size }, splits) {
  const { shares, node } = splits;
  const hasPoints = node.a + node.b > 0;
  const headroom = size === "phone" ? 1.3 : 1.14; // for the node's label
  const drawn = [0, 1].filter((split) => hasPoints && [SPLITS[split].id, "both"].includes(chords));
  return MEASURES.map(({ id, name, top, formula }, place) => {
    const measure = splits.measures[place];
    const before = measure.node;
    const gains = drawn.map(
      (split) => `${SPLITS[split].name} gains ${written(measure.gains[split])}`,
    );
    const here = hasPoints
      ? `The node, ${percent(node.share)} B, has impurity ${written(before)}`
      : "";
    const key = (/** @type {number} */ split, /** @type {number} */ i) =>
      html`<span class="key ${SPLITS[split].id}">${swatch(split)}${gains[i]}</span>`;
    return {
      id,
      title: name,
      note: showsEverything ? formula : undefined,
      height: 21,
      body: drawn.length ? html`<p class="gains row">${drawn.map(key)}</p>` : undefined,
      figure: plot({
        description: [`${name} against the share of class B`, here, ...gains]
          .filter(Boolean)
          .map((sentence) => `${sentence}.`)
          .join(" "),
        x: { title: `Share of class B${showsEverything ? ", p" : ""}`, domain: [0, 1] },
        y: {
          title: id === "entropy" ? "Entropy (bits)" : name,
          domain: [0, headroom * top],
        },
        table: () => ({
          head: ["Share of class B", name],
          rows: Array.from(shares, (share, i) => [share, measure.curve[i]]),
        }),
        marks: [
          curve({ x: shares, y: measure.curve, color: "ink" }),
          hasPoints && curve({ x: [node.share, node.share], y: [before, 1.04 * top], ...GUIDE }),
          ...drawn.map((split) => chord(splits, measure, split, drawn.length > 1)),
          hasPoints &&
            dots({ x: [node.share], y: [before], radius: 5, fill: "ink", stroke: "card" }),
          hasPoints &&
            caption({ x: node.share, y: 1.04 * top, dy: -11, text: `Node ${written(before)}` }),
        ],
      }),
    };
  });
}

/** @param {number} split */
const swatch = (split) =>
  html`<svg viewBox="0 0 20 10" aria-hidden="true">
    <path d="M0 5H20" stroke-dasharray=${SPLITS[split].dash?.join() ?? nothing} /></svg>`;

/**
 * The line between a split's two leaves, and a bar from the node down to it: the gain.
 * @param {Splits} splits
 * @param {Measure} measure
 * @param {number} split
 * @param {boolean} isPaired
 * @returns {Mark}
 */
function chord({ node, leaves }, measure, split, isPaired) {
  const { name, color, dash, kind } = SPLITS[split];
  const sides = [0, 1].filter((side) => leaves[split][side].a + leaves[split][side].b);
  return {
    overflows: true,
    draw({ pen, x, y }) {
      const ends = sides.map((side) => ({
        x: x(leaves[split][side].share),
        y: y(measure.leaves[split][side]),
        title: `${name}, ${side ? "right" : "left"} leaf`,
        lines: [
          `${percent(leaves[split][side].share, 1)} class B`,
          `impurity ${written(measure.leaves[split][side])}`,
        ],
      }));
      const [from, to] = [ends[0], ends[ends.length - 1]];
      pen.line(from.x, from.y, to.x, to.y, { stroke: color, width: 2, dash });
      const bar = x(node.share) + (isPaired ? 5 * split - 2.5 : 0);
      pen.line(bar, y(measure.node), bar, y(measure.scores[split]), { stroke: color, width: 4 });
      for (const end of ends) pen.marker(end, 4.5, { fill: color, stroke: "card" }, kind);
      return {
        tip(at) {
          const end = ends.find((each) => distance(each, at) < 12);
          return end && { at, title: end.title, lines: end.lines };
        },
      };
    },
  };
}
