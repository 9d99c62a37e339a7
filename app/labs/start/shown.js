/** The tree and the applicants that the settings pick out of the result, and the words for them. */

import { whole } from "../../widgets/format.js";
import { paletteOf } from "../../widgets/palette.js";
import { selectIfAny } from "../kit/selectors.js";

/**
 * @import { View } from "#generated/labs/start.js"
 * @typedef {{ income: number, debt: number }} Applicant
 * @typedef {Record<keyof Applicant, [number, number]>} Region
 *
 * @typedef {object} Node
 * @property {number} depth
 * @property {Region} region
 * @property {number} prediction
 * @property {number} weight the earlier applicants who reach it
 * @property {number} reached those of the crowd on screen who do
 * @property {number} correct
 * @property {Split} [split]
 *
 * @typedef {{ by: keyof Applicant, threshold: number, yes: Node, no: Node }} Split
 * @typedef {ReturnType<typeof shownOf>} Shown
 */

/** @type {Region} */
export const PLANE = { income: [10, 135], debt: [0, 70] };

/** @param {View} view */
export function shownOf({ result, settings }) {
  const stump = selectIfAny(result.stump, settings);
  const splits = selectIfAny(result.size, settings);
  const table = stump === null ? result.grown : result.stumps;
  const size = stump === null ? (splits ?? 0) + 1 : 2;
  /** Parents first, and leaves from left to right. @type {Node[]} */
  const nodes = [];

  /** @type {(id: number, depth: number, region: Region) => Node} */
  const visit = (id, depth, region) => {
    const { reached, correct } = table[settings.crowd];
    /** @type {Node} */
    const node = {
      depth,
      region,
      prediction: table.prediction[id],
      weight: table.training.reached[id],
      reached: reached[id],
      correct: correct[id],
    };
    nodes.push(node);
    if (table.splitFrom[id] > size) return node;
    const by = table.column[id] ? "debt" : "income";
    const [threshold, [low, high]] = [table.threshold[id], region[by]];
    const yes = visit(table.left[id], depth + 1, { ...region, [by]: [low, threshold] });
    const no = visit(table.right[id], depth + 1, { ...region, [by]: [threshold, high] });
    node.split = { by, threshold, yes, no };
    return node;
  };

  const root = visit(stump ?? 0, 0, PLANE);
  const hasTree = stump !== null || splits !== null;
  /** @type {import("../../widgets/palette.js").Response} */
  const response = { title: "Outcome", classes: result.outcomes, domain: [0, 1] };
  return {
    root,
    nodes,
    leaves: nodes.filter(({ split }) => !split),
    hasTree,
    stump,
    crowd: result[settings.crowd],
    response,
    palette: paletteOf(response),
    /** The way of the applicant who is followed, if one is. */
    path: settings.follow && hasTree && stump === null ? pathOf(root, settings) : [],
    /** It changes whenever the applicants would be piled differently. */
    key: [settings.seed, settings.applicants, settings.crowd, stump, size].join(),
  };
}

/**
 * Return the nodes that an applicant passes, from the root to a leaf.
 * @param {Node} node
 * @param {Applicant} applicant
 * @returns {Node[]}
 */
export function pathOf(node, applicant) {
  if (!node.split) return [node];
  const { by, threshold, yes, no } = node.split;
  return [node, ...pathOf(applicant[by] < threshold ? yes : no, applicant)];
}

const NAMES = { income: "Income", debt: "Debt" };

/** @type {(of: keyof Applicant, value: number) => string} */
export const amount = (of, value) => `${value}${of === "debt" ? "%" : ""}`;

/** @param {Split} split */
export const questionOf = ({ by, threshold }) => `${NAMES[by]} under ${amount(by, threshold)}?`;

/** @param {Node} leaf */
export const tallyOf = ({ correct, reached }) => `right for ${whole(correct)} of ${whole(reached)}`;

/**
 * Return each question on an applicant's way, as what is true of them and the answer.
 * @param {Node[]} path
 * @param {Applicant} applicant
 */
export const answersOn = (path, applicant) =>
  path.flatMap(({ split }, i) =>
    split
      ? [
          [
            `${NAMES[split.by]} is ${amount(split.by, applicant[split.by])}`,
            path[i + 1] === split.yes ? "yes" : "no",
          ],
        ]
      : [],
  );
