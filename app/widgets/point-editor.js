/**
 * A mark that drags, adds and deletes a scene's points. It only reports what the student did;
 * `editor` in `labs/kit/edits.js` turns that into a setting. Put it last among a plot's marks.
 *
 * The pointer does what the tool says. The keys work with any of the three tools, and the arrows
 * are left to other marks until a point is selected. Points stay within the axes.
 */

import { dateStep, valueText } from "./axes.js";
import { ARROWS, clamp, contains } from "./geometry.js";
import { nearestRow } from "./points.js";

/**
 * @import { Handlers } from "./figure.js"
 * @import { Scene } from "./partition.js"
 * @import { Point } from "./geometry.js"
 * @import { Mark, Stage } from "./plot.js"
 *
 * @typedef {[column: number, value: number]} Cell the response's column is −1
 * @typedef {{ row: number, nudgedTo?: Point }} Selection
 *
 * @typedef {object} Editor
 * @property {Scene} scene
 * @property {string} tool "move", "add" or "delete"; any other switches the editor off
 * @property {number} response of a new point, if it is on neither axis
 * @property {(row: number, cells: Cell[], isFinal: boolean) => void} onDrag
 * @property {(row: number, cells: Cell[], isRepeat: boolean) => void} onNudge by an arrow key
 * @property {(cells: Cell[]) => void} onAdd
 * @property {(row: number) => void} onDelete
 * @property {(row: number) => void} [onPick]
 */

export const EDITOR_KEYS =
  "N and P select the next or previous point. Then arrows move it, Delete removes it and Escape lets go. A adds a point.";

const REACH = { mouse: 9, touch: 18 };
const STEPS_ACROSS = 50;

/**
 * @param {Editor} editor
 * @returns {Mark}
 */
export function pointEditor(editor) {
  const { scene, tool } = editor;
  return {
    overflows: true,
    draw(stage) {
      if (!["move", "add", "delete"].includes(tool)) return;
      const { pen, memory, isFocused, x, y } = stage;
      if (!isFocused) memory.selection = null;
      const row = memory.selection?.row;
      const handlers = { ...pointerHandlers(editor, stage), key: keyHandler(editor, memory) };
      if (!(row < scene.points.x.length)) return handlers;
      const place = placeOf(scene, row);
      const at = { x: x(place.x), y: y(place.y) };
      pen.marker(at, 10, { stroke: "accent", width: 2.5 });
      const lines = [
        `${scene.x.name} ${valueText(scene.x, place.x)}`,
        `${scene.y.name} ${valueText(scene.y, place.y)}`,
      ];
      return { ...handlers, focusTip: { at, title: `Row ${row + 1}`, lines } };
    },
  };
}

/**
 * @param {Editor} editor
 * @param {Stage} stage
 * @returns {Handlers}
 */
function pointerHandlers(editor, stage) {
  const { scene, tool } = editor;
  const rowAt = (/** @type {Point} */ at, reach = REACH.mouse) =>
    nearestRow(stage, scene, at, reach);
  const placeAt = (/** @type {Point} */ at) => ({
    x: stage.x.invert(at.x),
    y: stage.y.invert(at.y),
  });
  return {
    cursor(at) {
      if (tool === "add") return contains(stage.area, at) ? "copy" : null;
      if (rowAt(at) === null) return null;
      return tool === "move" ? "move" : "pointer";
    },
    grab(at, isTouch) {
      const row = tool === "move" ? rowAt(at, isTouch ? REACH.touch : REACH.mouse) : null;
      if (row === null) return null;
      return (to, isFinal) => {
        stage.memory.selection = null;
        editor.onDrag(row, cellsAt(scene, placeAt(to)), isFinal);
      };
    },
    tap(at) {
      if (tool === "add") {
        if (contains(stage.area, at)) add(editor, placeAt(at));
        return contains(stage.area, at);
      }
      const row = rowAt(at, REACH.touch);
      if (row === null) return tool === "delete";
      if (tool === "delete") editor.onDelete(row);
      else editor.onPick?.(row);
      return true;
    },
  };
}

/**
 * @param {Editor} editor
 * @param {{ selection?: Selection | null }} memory
 * @returns {Handlers["key"]}
 */
function keyHandler(editor, memory) {
  const { scene } = editor;
  return (key, isShifted) => {
    const n = scene.points.x.length;
    const selection = memory.selection && memory.selection.row < n ? memory.selection : null;
    const letter = key.toLowerCase();
    if (letter === "n" || letter === "p") {
      const row = neighbour(scene, selection?.row, letter === "n" ? 1 : -1);
      memory.selection = row === undefined ? null : { row };
    } else if (letter === "a") {
      const [x, y] = [scene.x, scene.y].map(({ domain }) => (domain[0] + domain[1]) / 2);
      add(editor, { x, y });
      memory.selection = { row: n };
    } else if (!selection) return false;
    else if (key in ARROWS) nudge(editor, selection, ARROWS[key], isShifted ? 5 : 1);
    else if (key === "Delete" || key === "Backspace" || key === "Escape") {
      if (key !== "Escape") editor.onDelete(selection.row);
      memory.selection = null;
    } else return false;
    return true;
  };
}

/**
 * Return the drawn row that comes next from left to right.
 * @param {Scene} scene
 * @param {number | undefined} row
 * @param {1 | -1} step
 */
function neighbour({ points: { x, y } }, row, step) {
  const rows = [...x.keys()].filter((each) => !Number.isNaN(x[each] + y[each]));
  rows.sort((a, b) => step * (x[a] - x[b] || y[a] - y[b] || a - b));
  return rows[(rows.indexOf(row ?? -1) + 1) % rows.length];
}

/**
 * @param {Editor} editor
 * @param {Selection} selection
 * @param {[number, number]} direction
 * @param {number} stride
 */
function nudge({ scene, onNudge }, selection, [right, up], stride) {
  const stepOf = (/** @type {Scene["x"]} */ axis) => {
    const step = (stride * (axis.domain[1] - axis.domain[0])) / STEPS_ACROSS;
    return axis.levels?.length ? 1 : Math.max(step, axis.isDate ? dateStep(axis) : 0);
  };
  // Keys can come faster than pictures, so go on from where the last key left the point.
  const from = selection.nudgedTo ?? placeOf(scene, selection.row);
  const isRepeat = !!selection.nudgedTo;
  const [x, y] = /** @type {const} */ ([
    [scene.x, from.x, right],
    [scene.y, from.y, up],
  ]).map(([axis, value, steps]) =>
    steps || axis.levels?.length ? snapped(axis, value + steps * stepOf(axis)) : value,
  );
  selection.nudgedTo = { x, y };
  /** @type {Cell[]} */
  const cells = [
    [scene.x.column, x],
    [scene.y.column, y],
  ];
  onNudge(selection.row, cells, isRepeat);
}

/**
 * @param {Editor} editor
 * @param {Point} place
 */
function add({ scene, response, onAdd }, place) {
  const cells = cellsAt(scene, place);
  onAdd(scene.y.column < 0 ? cells : [...cells, [-1, response]]);
}

/**
 * @param {Scene} scene
 * @param {number} row
 * @returns {Point}
 */
const placeOf = ({ points }, row) => ({ x: points.x[row], y: points.y[row] });

/**
 * @param {Scene} scene
 * @param {Point} place in the axes' units
 * @returns {Cell[]}
 */
const cellsAt = ({ x, y }, place) => [
  [x.column, snapped(x, place.x)],
  [y.column, snapped(y, place.y)],
];

/**
 * Return the nearest level, or the nearest short number, within an axis.
 * @param {Scene["x"]} axis
 * @param {number} value
 */
function snapped(axis, value) {
  const { levels, isDate } = axis;
  const [low, high] = axis.domain;
  const short = isDate ? dateStep(axis) : 10 ** Math.floor(Math.log10((high - low) / 90));
  const unit = levels?.length ? 1 : short;
  const top = levels?.length ? levels.length - 1 : Math.floor(high / unit);
  const units = clamp(Math.round(value / unit), Math.ceil(low / unit), top);
  return Number((units * unit).toPrecision(15));
}
