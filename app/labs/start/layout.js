/** Where the tree's nodes and branches go, and each applicant's place in the pile under a leaf. */

import { clamp } from "../../widgets/geometry.js";
import { pathOf } from "./shown.js";

/**
 * @import { Box, Point } from "../../widgets/geometry.js"
 * @import { Node, Shown } from "./shown.js"
 * @typedef {Point & { left: number, right: number }} Place with the width that is the node's own
 * @typedef {ReturnType<typeof layOut>} Layout
 */

/** A leaf needs this much width to say what it predicts. */
const MIN_NAMED_WIDTH = 84;
const MAX_PITCH = 28;
const PILE_COLUMNS = 10;
/** A pile grows wider than that only once its dots have shrunk to this. */
const MIN_COUNTED_PITCH = 10;
const MIN_PITCH = 2.4;

/**
 * @param {Shown} shown
 * @param {Box} box
 */
export function layOut(shown, box) {
  const { root, leaves } = shown;
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const isRoomy = width > 420 && height > 330 && width / leaves.length > 110;
  const isNamed = width / leaves.length >= MIN_NAMED_WIDTH;
  const pill = isRoomy ? 36 : 23;
  const leafHeight = isNamed ? pill : 8;
  const tally = isNamed ? (isRoomy ? 32 : 21) : 4;
  const depth = Math.max(...leaves.map((leaf) => leaf.depth));
  const top = box.top + pill / 2 + 3;
  const spare = box.bottom - top - leafHeight / 2 - tally;
  const share = isNamed || root.reached > root.weight ? 0.56 : 0.74; // the rest is for the piles
  const tallest = depth > 1 ? 150 : 115;
  const row = Math.min(clamp((share * spare) / depth, isNamed ? 46 : 0, tallest), spare / depth);
  const floor = top + depth * row;

  const weights = leaves.map(({ weight }) => (isNamed ? 1 : Math.sqrt(weight)));
  const unit = width / weights.reduce((sum, weight) => sum + weight);
  /** @type {Map<Node, Place>} */
  const places = new Map();
  let edge = box.left;
  /** @type {(node: Node) => Place} */
  const place = (node) => {
    const left = edge;
    const children = node.split && [place(node.split.yes), place(node.split.no)];
    if (!children) edge += unit * weights[leaves.indexOf(node)];
    const x = children ? (children[0].x + children[1].x) / 2 : (left + edge) / 2;
    const found = { x, y: children ? top + node.depth * row : floor, left, right: edge };
    places.set(node, found);
    return found;
  };
  place(root);
  const at = (/** @type {Node} */ node) => /** @type {Place} */ (places.get(node));
  // Under a named leaf, rows of ten are easy to count.
  const largest = Math.min(isNamed ? (0.85 * unit) / PILE_COLUMNS : Infinity, MAX_PITCH);
  const piles = pilesOf(shown, at, floor + leafHeight / 2 + tally, box.bottom, largest);
  // In a small tree a branch sweeps all the way; in a large one it must soon keep to its own lane.
  const sweep = leaves.length <= 3 ? Infinity : row;
  return { at, isRoomy, isNamed, pill, leafHeight, row, sweep, ...piles };
}

/**
 * Return the largest piles that fit, with each leaf's mistakes last.
 * @param {Shown} shown
 * @param {(node: Node) => Place} at
 * @param {number} top
 * @param {number} bottom
 * @param {number} largest the most room for one applicant
 */
function pilesOf({ root, leaves, crowd }, at, top, bottom, largest) {
  /** @type {(leaf: Node, pitch: number) => number} */
  const columnsOf = (leaf, pitch) => {
    const most = Math.floor((0.88 * (at(leaf).right - at(leaf).left)) / pitch);
    const needed = Math.ceil(leaf.reached / Math.max(Math.floor((bottom - top) / pitch), 1));
    return Math.max(
      Math.min(most, Math.max(pitch < MIN_COUNTED_PITCH ? needed : 0, PILE_COLUMNS), leaf.reached),
      1,
    );
  };
  const fits = (/** @type {number} */ pitch) =>
    leaves.every(
      (leaf) =>
        pitch <= at(leaf).right - at(leaf).left &&
        top + pitch * Math.ceil(leaf.reached / columnsOf(leaf, pitch)) <= bottom,
    );
  let pitch = largest;
  while (pitch > MIN_PITCH && !fits(pitch)) pitch *= 0.95;

  const next = new Map(leaves.map((leaf) => [leaf, { correct: 0, wrong: leaf.correct }]));
  const routes = Array.from(crowd.outcome, (outcome, row) => {
    const path = pathOf(root, { income: crowd.income[row], debt: crowd.debt[row] });
    const leaf = path[path.length - 1];
    const seats = /** @type {{ correct: number, wrong: number }} */ (next.get(leaf));
    const seat = seats[outcome === leaf.prediction ? "correct" : "wrong"]++;
    const columns = columnsOf(leaf, pitch);
    const x = at(leaf).x + pitch * ((seat % columns) - (columns - 1) / 2);
    return { path, seat: { x, y: top + pitch * (Math.floor(seat / columns) + 0.5) } };
  });
  return { routes, radius: 0.35 * pitch, hasPiles: fits(pitch) };
}

/**
 * Return the point at some share of the way along a branch: an S-bend, and then straight down.
 * @param {Point} from
 * @param {Point} to
 * @param {number} sweep the most height that the bend takes
 * @param {number} share
 */
export function along(from, to, sweep, share) {
  const y = from.y + share * (to.y - from.y);
  const bent = Math.min(share * Math.max((to.y - from.y) / sweep, 1), 1);
  return { x: from.x + (to.x - from.x) * bent * bent * (3 - 2 * bent), y };
}
