/** The growing lab's linked panels. */

import { html, nothing } from "lit";
import { spec } from "#generated/labs/grow.js";
import { extent } from "../../widgets/axes.js";
import { count, number, plural } from "../../widgets/format.js";
import { drawTrialCut, KNIFE_KEYS, knife } from "../../widgets/knife.js";
import { curve, dots } from "../../widgets/marks.js";
import { paletteOf } from "../../widgets/palette.js";
import { REGION_KEYS, regionPointer, regions } from "../../widgets/partition.js";
import { plot } from "../../widgets/plot.js";
import { EDITOR_KEYS } from "../../widgets/point-editor.js";
import { points } from "../../widgets/points.js";
import { leafTable, subtreeOf } from "../../widgets/subtree.js";
import { treeFigure } from "../../widgets/tree.js";
import { editor, TOOLS, toolButtons } from "../kit/edits.js";
import { withUnit } from "../kit/errors.js";
import { linkingOf } from "../kit/linking.js";
import { planePanel } from "../kit/plane-panel.js";
import { contestPanels } from "./contest.js";
import { groupingPanels } from "./groupings.js";
import { cutByHand } from "./moves.js";
import { standing, whyStopped } from "./words.js";

/**
 * @import { Mark } from "../../widgets/plot.js"
 * @import { Linking } from "../../widgets/subtree.js"
 * @import { Stage, View } from "#generated/labs/grow.js"
 * @import { Panel } from "../kit/lab.js"
 */

const TOOL_NAMES = /** @type {{ options: Record<string, string> }} */ (spec.declarations.tool)
  .options;

/**
 * @param {View} view
 * @returns {Panel[]}
 */
export function panels(view) {
  const { stage } = view.result;
  if (!stage) return [partitionPanel(view, [])];
  const linking = linked(view, stage);
  const hasReasonsTab = view.size === "phone" && stage.followed;
  return [
    partitionPanel(view, regionMarks(view, stage, linking)),
    treePanel(view, stage, linking),
    ...contestPanels(view, stage),
    ...(view.settings.groupings ? groupingPanels(view, stage) : [racePanel(view, stage)]),
    ...(hasReasonsTab
      ? [{ id: "reasons", title: "Reasons", body: html`${reasons(view, stage)}` }]
      : []),
  ];
}

/**
 * Return the followed row's leaf, unless a node has been selected since.
 * @param {View} view
 * @param {Stage} stage
 */
const trailOf = ({ settings }, { followed }) => (settings.node ? undefined : followed?.leaf);

/**
 * @param {View} view
 * @param {Stage} stage
 * @returns {Linking}
 */
function linked(view, stage) {
  const { order, gain, byHand, nearTies, paths, contest } = stage;
  return {
    ...linkingOf(view),
    selected: trailOf(view, stage) ?? contest.node,
    onSelect: (node) => view.set({ node: node === null ? "" : paths[node] }),
    more(node) {
      if (!order.includes(node)) return [whyStopped(view, stage, node).sentence];
      const tie = nearTies.includes(node) ? ", a near-tie" : "";
      const how = byHand.includes(node) ? ", by hand" : tie;
      return [`split ${order.indexOf(node) + 1}${how}: gains ${number(gain[node])}`];
    },
  };
}

/** Return the axis that the chosen tool cuts, if it is a knife. @param {View} view */
function axisCut({ settings: { tool }, result: { scene } }) {
  if (tool === "across" && scene.y.column >= 0) return "y";
  return tool === "down" || tool === "across" ? "x" : null;
}

/**
 * Return the regions, and the marks that point at them.
 * @param {View} view
 * @param {Stage} stage
 * @param {Linking} linking
 * @returns {Mark[]}
 */
function regionMarks(view, stage, linking) {
  const { scene } = view.result;
  const subtree = subtreeOf(stage.tree);
  const { node, curves } = stage.contest;
  const aimed = curves[view.ui.curve];
  const axis = /** @type {const} */ (["x", "y"]).find(
    (key) => aimed && !aimed.groupings && scene[key].column === aimed.column,
  );
  /** @type {Mark} */
  const trial = {
    draw: (on) => axis && drawTrialCut(on, stage.tree.regions, node, axis, aimed.x[view.ui.cut]),
  };
  return [regions(scene, subtree), regionPointer(scene, subtree, linking), trial];
}

/**
 * @param {View} view
 * @param {Stage} stage
 * @param {"x" | "y"} axis
 */
function knifeMark(view, stage, axis) {
  const { scene } = view.result;
  const { column, levels } = scene[axis];
  const ruleAt = (/** @type {number} */ value) =>
    levels.length ? `in${[...levels.keys()].filter((code) => code < value).join(".")}` : value;
  const onCut = (/** @type {number} */ leaf, /** @type {number} */ value) =>
    cutByHand(view, stage, leaf, `${column}_${ruleAt(value)}`);
  return knife({ scene, subtree: subtreeOf(stage.tree), axis, onCut });
}

/**
 * @param {View} view
 * @param {Mark[]} beneath
 * @returns {Panel}
 */
function partitionPanel(view, beneath) {
  const { scene, stage } = view.result;
  const axis = axisCut(view);
  const onPick = (/** @type {number} */ row) =>
    view.set({ row: view.settings.row === row + 1 ? null : row + 1, node: "" });
  const { across, ...others } = TOOL_NAMES;
  const panel = planePanel(view, {
    id: "partition",
    title: "Partition",
    description: stage
      ? `The tree divides them into ${count(stage.order.length + 1, "region")}.`
      : "",
    keys: axis ? KNIFE_KEYS : view.settings.tool in TOOLS ? EDITOR_KEYS : REGION_KEYS,
    table: stage ? () => leafTable(subtreeOf(stage.tree), scene) : undefined,
    marks: [
      ...beneath,
      points({ scene, ringed: stage?.followed?.row ?? scene.heldRow, onPick }),
      editor(view, scene, onPick),
      stage && axis && knifeMark(view, stage, axis),
    ],
  });
  const tools = toolButtons(view, scene, scene.y.column < 0 ? others : TOOL_NAMES);
  const isPhone = view.size === "phone";
  const hasTools = (view.showsEverything && !isPhone) || !stage || view.settings.tool === "add";
  const body = html`${hasTools ? html`<div class="head tools">${tools}</div>` : nothing}
    ${isPhone && !view.showsEverything ? nothing : panel.body}
    ${stage && !isPhone ? reasons(view, stage) : nothing}`;
  return { ...panel, body };
}

/**
 * Return the followed row's way down the tree, in words.
 * @param {View} view
 * @param {Stage} stage
 */
function reasons({ result: { scene } }, { followed, tree }) {
  if (!followed) return nothing;
  const { row, leaf } = followed;
  const { text } = paletteOf(scene.response);
  const lines = followed.reasons.map(
    ([question, isYes, value]) =>
      html`<li>${question}? <strong>${isYes ? "Yes" : "No"}</strong>: ${value}.</li>`,
  );
  return html`<div tabindex="0" role="group" aria-label="Reasons">
    <ol class="reasons">${lines}</ol>
    <p class="verdict">So row ${row + 1} joins a leaf of ${count(tree.weight[leaf], scene.unit)}, which
      predicts <strong>${text(tree.value[leaf], tree.share?.[leaf])}</strong>. In fact:
      ${text(scene.points.value[row])}.</p></div>`;
}

/**
 * @param {View} view
 * @param {Stage} stage
 * @param {Linking} linking
 * @returns {Panel}
 */
function treePanel(view, stage, linking) {
  const { scene } = view.result;
  const { byHand, nearTies, next, followed } = stage;
  const subtree = subtreeOf(stage.tree);
  const markOf = (/** @type {number} */ node) => {
    if (byHand.includes(node)) return { color: "ink", symbol: "★" };
    if (nearTies.includes(node)) return { color: "series-1", symbol: "≈" };
    return node === next ? { color: "ink", dash: [4, 3] } : null;
  };
  const captionOf = (/** @type {number} */ leaf) => whyStopped(view, stage, leaf).captions;
  const trail = trailOf(view, stage);
  const figure = treeFigure({ subtree, scene, linking, markOf, captionOf, trail });
  const table = () => {
    const { head, rows } = leafTable(subtree, scene);
    const why = subtree.leaves.map((leaf) => whyStopped(view, stage, leaf).sentence);
    return { head: [...head, "Why a leaf"], rows: rows.map((row, i) => [...row, why[i]]) };
  };
  const keys = [
    nearTies.length && "≈ near-tie",
    byHand.length && "★ by hand",
    followed && trail !== undefined
      ? `Dashed: row ${followed.row + 1}`
      : `Branch width: ${plural(scene.unit)}`,
  ];
  const description = `${figure.description} It has ${count(nearTies.length, "near-tie")}.`;
  return {
    id: "tree",
    title: "Tree",
    note: keys.filter(Boolean).join(" · "),
    figure: { ...figure, description, table },
  };
}

/**
 * @param {View} view
 * @param {Stage} stage
 * @returns {Panel}
 */
function racePanel(view, stage) {
  const { impurity: mine, greedyImpurity: greedy } = stage;
  const x = Array.from({ length: Math.max(mine.length, greedy.length, 4) }, (_, i) => i + 1);
  const [isRace, last] = [stage.byHand.length > 0, mine.length - 1];
  const verdict = standing(view, stage);
  return {
    id: "race",
    title: isRace ? "Race with greedy" : "Fit so far",
    tab: "Race",
    height: 19,
    body:
      view.size === "phone" && !view.showsEverything
        ? undefined
        : html`<p class="verdict" aria-live="polite">${verdict}</p>`,
    figure: plot({
      description: `Training ${view.facts.measure} against the number of leaves. ${verdict}`,
      x: { title: "Leaves", domain: [0, x.length], whole: true },
      y: {
        title: withUnit(view, view.facts.measure),
        domain: extent([mine, greedy], { fromZero: true }),
      },
      marks: [
        curve({ x, y: greedy, color: "train", label: "Greedy", dash: isRace ? [5, 3] : undefined }),
        isRace && curve({ x, y: mine, color: "accent", label: "Yours" }),
        {
          ...dots({ x: [x[last]], y: [mine[last]], fill: "accent", radius: 4.5 }),
          table: undefined,
        },
      ],
    }),
  };
}
