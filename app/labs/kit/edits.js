/**
 * Adding, moving and deleting points. The edits are one text setting, so they survive in the link;
 * `labs/kit/edits.py` spells out its format and applies it.
 *
 *     actions:  editTools(view, scene)    or only toolButtons(view, scene), beside your own Undo
 *     marks:    [ …, points({ scene }), editor(view, scene) ]    and EDITOR_KEYS in the plot's keys
 *
 * A lab declares `tool` with move, add and delete among its options, and `brush` if it has two
 * predictors. The editor does nothing while any other tool is chosen.
 */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { paletteOf } from "../../widgets/palette.js";
import { EDITOR_KEYS, pointEditor } from "../../widgets/point-editor.js";

/**
 * @import { Scene } from "../../widgets/partition.js"
 * @import { Cell } from "../../widgets/point-editor.js"
 * @typedef {{ edits: string, tool: string, brush?: number, row?: number | null }} EditSettings
 * @typedef {{ settings: EditSettings, set: (changes: any, isFinal?: boolean) => void }} View
 */

export const TOOLS = { move: "Move", add: "Add", delete: "Delete" };

/** @param {string} edits */
const listOf = (edits) => edits.split("_").filter(Boolean);

/** Return edits without the last. @param {string} edits */
const undone = (edits) => listOf(edits).slice(0, -1).join("_");

/**
 * Return edits with one more.
 * @param {string} edits
 * @param {"a" | "m" | "d"} kind
 * @param {number} row
 * @param {Cell[]} cells
 */
const extended = (edits, kind, row, cells = []) =>
  [...listOf(edits), [kind + row, ...cells.flat()].join()].join("_");

/**
 * Return the settings once a row is deleted. `row` counts from 1, and stays with its point.
 * @param {EditSettings} settings
 * @param {number} deleted from 0
 */
function withoutRow({ edits, row }, deleted) {
  const changes = { edits: extended(edits, "d", deleted) };
  if (!row || row <= deleted) return changes;
  return { ...changes, row: row === deleted + 1 ? null : row - 1 };
}

/**
 * Take back the last edit. `row` stays with its point.
 * @param {View} view
 * @param {Scene} scene
 */
export function undoEdit({ set }, scene) {
  set((/** @type {EditSettings} */ { edits, row }) => {
    const [, kind, edited] = /^(.)(\d+)/.exec(listOf(edits).at(-1) ?? "") ?? [];
    const changes = { edits: undone(edits) };
    if (kind === "d" && row && row > Number(edited)) return { ...changes, row: row + 1 };
    if (kind === "a" && row === scene.points.x.length) return { ...changes, row: null };
    return changes;
  });
}

/** Return the responses on offer for a new point. @param {Scene} scene */
function brushesOf({ response: { classes, domain, isDate, hasTimes } }) {
  if (classes) return classes.map((_, kind) => kind);
  const between = (/** @type {number} */ share) => domain[0] + share * (domain[1] - domain[0]);
  const tidy = (/** @type {number} */ value) =>
    Number(isDate ? value.toFixed(hasTimes ? 4 : 0) : value.toPrecision(6));
  return [1, 0.75, 0.5, 0.25, 0].map((share) => tidy(between(share)));
}

/**
 * Return the mark that edits a scene's points.
 * @param {View} view
 * @param {Scene} scene
 * @param {(row: number) => void} [onPick] told of a point that is tapped with the Move tool
 */
export function editor({ settings, set }, scene, onPick) {
  const brushes = brushesOf(scene);
  return pointEditor({
    scene,
    tool: settings.tool,
    response: brushes[settings.brush ?? 0] ?? brushes[0],
    onPick,
    // A drag keeps the callback that it began with, so its every position replaces the one before.
    onDrag: (row, cells, isFinal) =>
      set({ edits: extended(settings.edits, "m", row, cells) }, isFinal),
    onNudge: (row, cells, isRepeat) =>
      set((/** @type {EditSettings} */ { edits }) => {
        const replaces = isRepeat && listOf(edits).at(-1)?.startsWith(`m${row},`);
        return { edits: extended(replaces ? undone(edits) : edits, "m", row, cells) };
      }),
    onAdd: (cells) =>
      set((/** @type {EditSettings} */ { edits }) => ({
        edits: extended(edits, "a", scene.heldRow ?? 0, cells),
      })),
    // Rows are numbered as on screen, so a deletion follows the edits that are on screen.
    onDelete: (row) => set(withoutRow(settings, row)),
  });
}

/**
 * @param {View} view
 * @param {Scene} scene
 * @param {Record<string, string>} tools
 */
export function toolButtons(view, scene, tools = TOOLS) {
  const button = (/** @type {[string, string]} */ [tool, label]) =>
    html`<button aria-pressed=${tool === view.settings.tool} @click=${() => view.set({ tool })}>${label}</button>`;
  const needsBrush = view.settings.tool === "add" && scene.y.column >= 0;
  return html`<div class="row" role="group" aria-label="Tool" title="By keyboard, in the plot: ${EDITOR_KEYS}">
    ${Object.entries(tools).map(button)}${needsBrush ? brushPicker(view, scene) : nothing}</div>`;
}

/**
 * @param {View} view
 * @param {Scene} scene
 */
function brushPicker({ settings, set }, scene) {
  const { text: write } = paletteOf(scene.response);
  const choose = (/** @type {Event} */ event) =>
    set({ brush: /** @type {HTMLSelectElement} */ (event.target).selectedIndex });
  const option = (/** @type {number} */ value, /** @type {number} */ i) =>
    html`<option .selected=${live(i === settings.brush)}>${write(value)}</option>`;
  return html`<select name="brush" aria-label="${scene.response.title} of new points" @change=${choose}>
    ${brushesOf(scene).map(option)}</select>`;
}

/**
 * Return the tools, with Undo and Reset.
 * @param {View} view
 * @param {Scene} scene
 */
export function editTools(view, scene) {
  const { settings, set } = view;
  return html`${toolButtons(view, scene)}
    <button ?disabled=${!settings.edits} @click=${() => undoEdit(view, scene)}>Undo</button>
    <button ?disabled=${!settings.edits} @click=${() => set({ edits: "" })}>Reset</button>`;
}
