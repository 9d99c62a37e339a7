/** Stepping, playing, cutting and undoing. `labs/grow/moves.py` spells out the format of a move. */

import { html, nothing } from "lit";
import { spec } from "#generated/labs/grow.js";
import { undoEdit } from "../kit/edits.js";
import { after } from "./after.js";

/** @import { Settings, Stage, View } from "#generated/labs/grow.js" */

export const MAX_SPLITS = /** @type {{ max: number }} */ (spec.declarations.splits).max;
const PLAY_MS = 800;

/** @param {string} cuts */
function movesOf(cuts) {
  return cuts
    .split(",")
    .filter(Boolean)
    .map((text) => {
      const [before, turn] = text.split("_").map(Number);
      return { text, before, turn };
    });
}

/** @param {ReturnType<typeof movesOf>} moves */
const spelled = (moves) => moves.map(({ text }) => text).join();

/**
 * Return the moves that could be made, less any that Splits has hidden.
 * @param {View} view
 * @param {Stage} stage
 */
const soundMoves = ({ settings }, { failedCuts }) =>
  movesOf(settings.cuts).filter(
    ({ turn }, i) => turn <= settings.splits && !failedCuts.includes(i),
  );

/**
 * Split a leaf, or replace a node's split.
 * @param {View} view
 * @param {Stage} stage
 * @param {number} node
 * @param {string} rule
 */
export function cutByHand(view, stage, node, rule) {
  const [made, path] = [stage.order.length, stage.paths[node]];
  const turn = stage.order.indexOf(node) + 1 || made + 1;
  if (turn > MAX_SPLITS) return;
  const earlier = soundMoves(view, stage).filter((move) => move.turn <= made);
  const cuts = [spelled(earlier), `${made}_${turn}_${path}_${rule}`].filter(Boolean).join();
  view.set({ cuts, splits: Math.max(made, turn), node: path, play: false });
}

/**
 * Return the settings after one more split.
 * @param {View} view
 * @param {Stage} stage
 * @returns {(now: Settings) => Partial<Settings>}
 */
const stepped = (view, stage) => (now) => {
  // A quick second press comes before the first one's picture.
  const pending = Math.max(now.splits - view.settings.splits, 0);
  const splits = Math.min(stage.order.length + pending + 1, MAX_SPLITS);
  const isSameCuts = now.cuts === view.settings.cuts;
  return isSameCuts ? { splits, cuts: spelled(soundMoves(view, stage)) } : { splits };
};

/**
 * Return the settings without the last move if it came last, or else one split back.
 * @param {View} view
 * @param {Stage} stage
 * @returns {(now: Settings) => Partial<Settings>}
 */
const rewound = (view, stage) => (now) => {
  const moves = movesOf(now.cuts);
  const made = now.splits === view.settings.splits ? stage.order.length : now.splits;
  const last = moves.at(-1);
  const reached = last && Math.max(last.before, last.turn);
  if (last && reached !== undefined && made <= reached && reached <= now.splits)
    return { cuts: spelled(moves.slice(0, -1)), splits: last.before, play: false };
  return { splits: Math.max(made - 1, 0), play: false };
};

/** @param {View} view */
export function actions(view) {
  const { result, settings, set } = view;
  const editButton = settings.edits
    ? html`<button @click=${() => undoEdit(view, result.scene)}>Undo edit</button>`
    : nothing;
  const { stage } = result;
  if (!stage) return editButton;
  const canGrow = stage.next !== null;
  const tick = () => (canGrow ? set(stepped(view, stage), false) : set({ play: false }));
  const canUndo = stage.order.length || stage.failedCuts.length;
  return html`${editButton}
    <button ?disabled=${!canUndo} @click=${() => set(rewound(view, stage))}>Undo</button>
    <button ?disabled=${!canGrow && !settings.play} @click=${() => set({ play: !settings.play })}>
      ${settings.play ? "Pause" : "Play"}</button>
    <button class="primary" ?disabled=${!canGrow} @click=${() => set(stepped(view, stage))}>Step</button>
    ${settings.play ? after(canGrow ? PLAY_MS : 0, result, tick) : nothing}`;
}
