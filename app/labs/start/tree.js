/** The tree in large type, with each leaf's applicants piled beneath it. */

import { html } from "lit";
import { count, whole } from "../../widgets/format.js";
import { boxAround, clamp } from "../../widgets/geometry.js";
import { drawDots } from "./dots.js";
import { placesNow } from "./flow.js";
import { along, layOut } from "./layout.js";
import { answersOn, pathOf, questionOf, tallyOf } from "./shown.js";

/**
 * @import { View } from "#generated/labs/start.js"
 * @import { Pen } from "../../widgets/pen.js"
 * @import { Layout } from "./layout.js"
 * @import { Node, Shown } from "./shown.js"
 */

const BRANCH_POINTS = 32;

/** A longer path is not spelled out beneath the tree. */
const MAX_SPELLED_ANSWERS = 3;

/**
 * @param {View} view
 * @param {Shown} shown
 * @returns {import("../kit/lab.js").Panel}
 */
export function treePanel(view, shown) {
  const { settings, ui, setUi, result } = view;
  const { root, leaves, stump, path } = shown;
  const rules = () => leaves.map((leaf) => ruleOf(root, leaf));
  const sentenceOf = (/** @type {Node} */ leaf) =>
    `${ruleOf(root, leaf)}: ${result.outcomes[leaf.prediction]}, ${tallyOf(leaf)}.`;
  const sent = ui.sent?.step === settings.step ? ui.sent.times : 0;
  const send = () => setUi({ sent: { step: settings.step, times: sent + 1 } });
  const sending = settings.flow || sent ? [settings.step, settings.crowd, sent].join() : null;
  return {
    id: "tree",
    title: stump !== null ? "Your question" : root.split ? "The tree" : "No questions",
    tab: root.split ? "Tree" : "Your guess",
    height: 21,
    note:
      root.split && stump === null && !path.length
        ? html`<button name="send" @click=${send}>Send everyone down</button>`
        : undefined,
    figure: {
      description: `A tree with ${count(leaves.length, "leaf")}. ${leaves.length > 4 ? "" : leaves.map(sentenceOf).join(" ")}`,
      table: () => ({
        head: ["Answers", "Prediction", "Applicants", "Right"],
        rows: rules().map((rule, i) => {
          const { prediction, reached, correct } = leaves[i];
          return [rule, result.outcomes[prediction], reached, correct];
        }),
      }),
      draw(frame) {
        const { pen, box, memory } = frame;
        const key = [shown.key, ...Object.values(box)].join();
        if (memory.laid?.key !== key) memory.laid = { key, shown, layout: layOut(shown, box) };
        // The layout knows the nodes that it was made from, so those are the ones to draw.
        const { layout, shown: laid } = memory.laid;
        const way = path.length ? pathOf(laid.root, settings) : [];
        const places = placesNow(frame, layout, shown.key, sending);
        pen.layer(memory, "branches", [layout, way.at(-1)], (own) =>
          drawBranches(own, laid, layout, way),
        );
        if (layout.hasPiles) drawDots(pen, laid, places, layout.radius);
        for (const node of laid.nodes) {
          const isLit = way.includes(node) || (stump !== null && node === laid.root);
          if (node.split) drawQuestion(pen, layout, node, questionOf(node.split), isLit);
          else drawLeaf(pen, layout, node, laid, isLit);
        }
      },
    },
    body: path.length && view.size !== "phone" ? verdict(view, path) : undefined,
  };
}

/**
 * Return the questions and answers that lead to a leaf.
 * @param {Node} root
 * @param {Node} leaf
 */
function ruleOf(root, { region }) {
  const path = pathOf(root, { income: region.income[0], debt: region.debt[0] });
  const answers = path.flatMap(({ split }, i) =>
    split ? [`${questionOf(split)} ${path[i + 1] === split.yes ? "Yes" : "No"}`] : [],
  );
  return answers.join(". ") || "Everyone";
}

/**
 * @param {View} view
 * @param {Node[]} path
 */
function verdict({ result, settings }, path) {
  const answers = answersOn(path, settings);
  const spelled = answers.map(([truth, answer]) => html`${truth}, so <strong>${answer}</strong>. `);
  return html`<p class="verdict"><span>${answers.length > MAX_SPELLED_ANSWERS ? `That took ${answers.length} questions.` : spelled}</span>
    <span>The tree predicts: <strong>${result.outcomes[path[path.length - 1].prediction]}</strong>.</span></p>`;
}

/**
 * @param {Pen} pen
 * @param {Shown} shown
 * @param {Layout} layout
 * @param {Node[]} way
 */
function drawBranches(pen, { nodes }, { at, sweep, isNamed, isRoomy, row }, way) {
  for (const node of nodes) {
    if (!node.split) continue;
    for (const answer of /** @type {const} */ (["yes", "no"])) {
      const child = node.split[answer];
      const [from, to, isLit] = [at(node), at(child), way.includes(child)];
      const bend = Math.min(sweep / (to.y - from.y), 1);
      pen.shape(
        (path) => {
          path.moveTo(from.x, from.y);
          for (let i = 1; i <= BRANCH_POINTS; i++) {
            const { x, y } = along(from, to, sweep, (bend * i) / BRANCH_POINTS);
            path.lineTo(x, y);
          }
          path.lineTo(to.x, to.y);
        },
        {
          stroke: isLit ? "accent" : "train",
          width: isLit ? 4.5 : isNamed ? 2 : 1.2,
          alpha: isLit ? 1 : 0.8,
        },
      );
      if (!isNamed || row < 38) continue;
      const { x, y } = along(from, to, sweep, bend / 2);
      const gap = Math.min(Math.abs(to.x - from.x) / 2, 22) + 6;
      pen.text(answer, x + (answer === "yes" ? -gap : gap), y - (row > 60 ? 8 : 0), {
        size: isRoomy ? 15 : 12,
        weight: 650,
        color: isLit ? "accent" : "muted",
        align: answer === "yes" ? "right" : "left",
        halo: true,
      });
    }
  }
}

/**
 * Draw a question in words, or as a dot where they would not fit.
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Node} node
 * @param {string} text
 * @param {boolean} isLit
 */
function drawQuestion(pen, { at, isRoomy, pill, row }, node, text, isLit) {
  const { x, y, left, right } = at(node);
  const type = { size: isRoomy ? 17 : 13, weight: 650, align: /** @type {const} */ ("center") };
  const [width, height] = [pen.measure(text, type) + (isRoomy ? 32 : 18), pill];
  if (width > right - left || row < height + 2) {
    return pen.marker({ x, y }, 3, { fill: isLit ? "accent" : "train" });
  }
  const centre = { x: clamp(x, left + width / 2, right - width / 2), y };
  const style = { fill: "card", stroke: isLit ? "accent" : "train", width: isLit ? 2.5 : 1.5 };
  pen.rect(boxAround(centre, width, height), style, height / 2);
  pen.text(text, centre.x, y, type);
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Node} leaf
 * @param {Shown} shown
 * @param {boolean} isLit
 */
function drawLeaf(pen, { at, isRoomy, isNamed, leafHeight }, leaf, { palette, response }, isLit) {
  const { x, y, left, right } = at(leaf);
  const room = right - left;
  const width = isNamed ? Math.min(room - 6, isRoomy ? 124 : 92) : Math.max(room - 2, 1);
  const fill = isNamed ? palette.area(leaf.prediction) : palette.point(leaf.prediction);
  const style = { fill, stroke: isLit ? "accent" : undefined, width: 3 };
  pen.rect(boxAround({ x, y }, width, leafHeight), style, isNamed ? 8 : 2);
  if (!isNamed) return;
  const align = /** @type {const} */ ("center");
  const size = isRoomy ? 17 : 13;
  const name = response.classes?.[leaf.prediction] ?? "";
  pen.text(name, x, y, { size, weight: 650, color: "on-data", align });
  const type = { size: Math.max(size - 3, 12), color: "muted", align };
  const short = `${whole(leaf.correct)} of ${whole(leaf.reached)}`;
  const tally = pen.measure(tallyOf(leaf), type) < room - 4 && room > 100 ? tallyOf(leaf) : short;
  const beneath = { x, y: y + leafHeight / 2 + (isRoomy ? 16 : 11) };
  // The applicants fall behind the words.
  pen.rect(boxAround(beneath, pen.measure(tally, type) + 4, type.size + 3), { fill: "card" }, 4);
  pen.text(tally, x, beneath.y, type);
}
