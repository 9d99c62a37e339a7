/** The node and its two candidate splits, drawn as heaps of points, and the table of their scores. */

import { html } from "lit";
import { live } from "lit/directives/live.js";
import { spec } from "#generated/labs/impurity.js";
import { count, whole } from "../../widgets/format.js";
import { boxAround, clamp } from "../../widgets/geometry.js";
import { legend } from "../../widgets/legend.js";
import { paletteOf } from "../../widgets/palette.js";
import { inputOf } from "../kit/fields.js";
import { MEASURES, SPLITS, written } from "./measures.js";

/**
 * @import { Node, Splits, View } from "#generated/labs/impurity.js"
 * @import { Panel } from "../kit/lab.js"
 * @import { Declaration, Numeric } from "../kit/settings.js"
 * @import { Pen } from "../../widgets/pen.js"
 * @import { Box } from "../../widgets/geometry.js"
 */

/** @type {import("../../widgets/palette.js").Response} */
const RESPONSE = { title: "Class", classes: ["A", "B"], domain: [0, 1] };
const PALETTE = paletteOf(RESPONSE);
const MAX_MARKS = 80;
const MAX_CELL = 36;
const CENTRED = /** @type {const} */ ({ align: "center", weight: 600 });

/** @param {Node} node */
const tally = ({ a, b }) => `${whole(a)} A, ${whole(b)} B`;

/** @param {Node} node */
const pointsPerMark = ({ a, b }) => [1, 2, 5, 10, 20].find((n) => a + b <= n * MAX_MARKS) ?? 25;

/** @param {number} perMark */
const markNote = (perMark) =>
  `Each mark is ${perMark > 1 ? "up to " : ""}${count(perMark, "point")}`;

/**
 * Return the node before any split, with a slider for its mix.
 * @param {View} view
 * @param {Splits} splits
 * @returns {Panel}
 */
export function nodePanel({ set }, { node }) {
  const { label, max } = /** @type {Numeric & Declaration} */ (spec.declarations.b);
  const move = (/** @type {Event} */ event) =>
    set({ b: inputOf(event).valueAsNumber }, event.type === "change");
  return {
    id: "node",
    title: "The node",
    note: html`${legend(RESPONSE)} <span>${markNote(pointsPerMark(node))}</span>`,
    height: 20,
    body: html`<div class="sliders"><label class="field"><span>${label}</span>
      <input type="range" name="mix" max=${max} step="10" .value=${live(`${node.b}`)} @input=${move} @change=${move}>
      </label></div>`,
    figure: {
      description: `A node with ${tally(node)}.`,
      table: () => ({ head: ["Class A", "Class B"], rows: [[node.a, node.b]] }),
      draw: ({ pen, box }) => drawHeap(pen, box, node, pointsPerMark(node)),
    },
  };
}

/**
 * @param {View} view
 * @param {Splits} splits
 * @returns {Panel[]}
 */
export function candidatePanels(view, { node, leaves }) {
  const perMark = pointsPerMark(node);
  return SPLITS.map(({ id, name, color, dash }, split) => ({
    id,
    title: name,
    note: markNote(perMark),
    height: 22,
    body: html`<div class="sliders" role="group" aria-label="Edit ${name}">
      ${view.control(split ? "left_a2" : "left_a1")}${view.control(split ? "left_b2" : "left_b1")}</div>`,
    figure: {
      description: `${name} of a node with ${tally(node)}. Left leaf: ${tally(leaves[split][0])}. Right leaf: ${tally(leaves[split][1])}.`,
      table: () => ({
        head: ["Leaf", "Class A", "Class B"],
        rows: leaves[split].map(({ a, b }, side) => [side ? "Right" : "Left", a, b]),
      }),
      draw({ pen, box }) {
        const width = box.right - box.left;
        const root = { x: box.left + width / 2, y: box.top + 14 };
        leaves[split].forEach((counts, side) => {
          const left = box.left + 1 + (side * (width + 10)) / 2;
          const right = left + (width - 14) / 2;
          const leaf = { left, right, top: root.y + 24, bottom: box.bottom - 2 };
          const edge = { stroke: color, width: 1.5, dash };
          pen.line(root.x, root.y, (left + right) / 2, leaf.top, edge);
          pen.rect(leaf, edge, 7);
          drawHeap(pen, leaf, counts, perMark);
        });
        const pill = boxAround(root, pen.measure(tally(node), CENTRED) + 22, 22);
        pen.rect(pill, { fill: "card", stroke: "train" }, 11);
        pen.text(tally(node), root.x, root.y, CENTRED);
      },
    },
  }));
}

/**
 * Draw a leaf's points in columns, above their counts.
 * @param {Pen} pen
 * @param {Box} leaf
 * @param {Node} counts
 * @param {number} perMark
 */
function drawHeap(pen, { left, right, top, bottom }, counts, perMark) {
  const kinds = [counts.a, counts.b].flatMap((n, kind) => Array(Math.ceil(n / perMark)).fill(kind));
  const [width, height] = [right - left - 10, bottom - top - 28];
  const most = MAX_MARKS + 2; // each class may end on a mark for fewer points
  const rows = clamp(Math.round(Math.sqrt((most * Math.max(height, 0)) / width)), 3, 10);
  const cell = clamp(Math.min(height / rows, width / Math.ceil(most / rows)), 2, MAX_CELL);
  const middle = (left + right) / 2;
  const firstX = middle - (cell * (Math.ceil(kinds.length / rows) - 1)) / 2;
  const firstY = top + 6 + (height - cell * (rows - 1)) / 2;
  kinds.forEach((kind, i) => {
    const at = { x: firstX + cell * Math.floor(i / rows), y: firstY + cell * (i % rows) };
    pen.marker(at, 0.38 * cell, { fill: PALETTE.point(kind) }, kind);
  });
  pen.text(kinds.length ? tally(counts) : "Empty", middle, bottom - 12, CENTRED);
}

/**
 * @param {Splits} splits
 * @returns {Panel}
 */
export function scoresPanel({ measures }) {
  const row = (/** @type {typeof MEASURES[0]} */ { name }, /** @type {number} */ measure) => {
    const { node, scores, prefers } = measures[measure];
    const cell = (/** @type {number} */ score, /** @type {number} */ split) =>
      html`<td class=${prefers === `split ${split + 1}` ? "winner" : ""}>${written(score)}</td>`;
    return html`<tr><th scope="row">${name}</th><td>${written(node)}</td>
      ${Array.from(scores, cell)}<td>${prefers}</td></tr>`;
  };
  const head = ["Measure", "Node", ...SPLITS.map(({ name }) => name), "Prefers"];
  return {
    id: "scores",
    title: "Scores",
    note: "Lower is better",
    body: html`<table class="scores">
        <thead><tr>${head.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
        <tbody>${MEASURES.map(row)}</tbody></table>
      <p class="note">A split's score is the average impurity of its two leaves, each weighted by its
        number of points. Its gain is the node's impurity less that score.</p>`,
  };
}
