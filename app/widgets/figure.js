/**
 * A figure is a value: a description, and a function that draws it and says how it answers the
 * pointer and the keys. Labs make new figures on every change; `figure-element.js` shows them.
 */

import { contains } from "./geometry.js";

/**
 * @import { Pen } from "./pen.js"
 * @import { Box, Point } from "./geometry.js"
 *
 * @typedef {object} Frame
 * @property {Pen} pen
 * @property {Box} box where to draw
 * @property {Record<string, any>} memory kept from one drawing to the next: zoom, animation
 * @property {boolean} isFocused by keyboard
 * @property {(start: number) => number} eased 0 to 1 over the 250 ms since a time; redraws until 1
 *
 * @typedef {{ width: number, height: number, draw: (pen: Pen, box: Box) => void }} Inset
 * @typedef {{ at: Point, title: string, lines?: string[], inset?: Inset }} Tip
 * @typedef {((at: Point, isFinal: boolean) => void) & { isSideways?: boolean }} Drag
 *
 * @typedef {object} Handlers
 * @property {(at: Point | null) => void} [hover]
 * @property {(at: Point) => Tip | null | undefined} [tip] for what is under the pointer
 * @property {Tip | null} [focusTip] for what the keyboard has selected
 * @property {Tip | null} [pinnedTip] for what was pressed, until the figure loses focus
 * @property {Box[]} [keepClear] what no tooltip may cover
 * @property {(at: Point, isTouch: boolean) => Drag | null | undefined} [grab] must change nothing itself
 * @property {(at: Point) => string | null | undefined} [cursor]
 * @property {(at: Point) => boolean | void} [tap] true if it was used
 * @property {(at: Point) => boolean | void} [doubleTap]
 * @property {(key: string, isShifted: boolean) => boolean | void} [key] true if it was used
 * @property {(factor: number, at: Point) => void} [zoom]
 * @property {{ key: string, text: string, label: string }[]} [buttons] shown for keys that touch lacks
 *
 * @typedef {{ head: string[], rows: (string | number)[][] }} Rows
 *
 * @typedef {object} Figure
 * @property {string} description what it shows, with its current numbers
 * @property {string} [keys] how to work it by keyboard; a figure with this can take focus
 * @property {() => Rows} [table] the numbers behind it
 * @property {{ width: number, height: number }} [needs] the room in which it is comfortable; given
 *   more both ways, it is magnified
 * @property {(frame: Frame) => Handlers | void} draw
 */

/**
 * Return handlers that offer each event to several others, the last first, until one takes it.
 * @param {(Handlers | void)[]} parts
 * @returns {Handlers}
 */
export function combine(parts) {
  const all = /** @type {Handlers[]} */ (parts.filter(Boolean)).reverse();
  /** @param {"tip" | "grab" | "cursor" | "tap" | "doubleTap" | "key"} name */
  const first =
    (name) =>
    (/** @type {any[]} */ ...args) => {
      for (const part of all) {
        const answer = /** @type {any} */ (part[name])?.(...args);
        if (answer) return answer;
      }
    };
  return {
    hover(at) {
      for (const part of all) part.hover?.(at);
    },
    tip: first("tip"),
    grab: first("grab"),
    cursor: first("cursor"),
    tap: first("tap"),
    doubleTap: first("doubleTap"),
    key: first("key"),
    zoom: all.find((part) => part.zoom)?.zoom,
    focusTip: all.find((part) => part.focusTip)?.focusTip,
    pinnedTip: all.find((part) => part.pinnedTip)?.pinnedTip,
    keepClear: all.flatMap((part) => part.keepClear ?? []),
    buttons: all.flatMap((part) => part.buttons ?? []),
  };
}

/**
 * Return a drag of something that moves only left and right, which a vertical swipe leaves alone.
 * @param {Drag} drag
 * @returns {Drag}
 */
export const sideways = (drag) => Object.assign(drag, { isSideways: true });

/**
 * Return handlers by which a mouse drags from anywhere in an area, a finger only from near the grip,
 * and a tap jumps.
 * @param {Box} area
 * @param {Drag} drag
 * @param {(at: Point) => boolean} isNearGrip
 * @param {string} cursor
 * @returns {Handlers}
 */
export const dragWithin = (area, drag, isNearGrip, cursor) => ({
  cursor: (at) => (contains(area, at) ? cursor : null),
  grab: (at, isTouch) => (isNearGrip(at) || (!isTouch && contains(area, at)) ? drag : null),
  tap(at) {
    if (contains(area, at)) drag(at, true);
    return contains(area, at);
  },
});

/**
 * Break text into lines no wider than the type's `maxWidth`.
 * @param {Pen} pen
 * @param {string} text
 * @param {import("./pen.js").Type & { maxWidth: number }} type
 * @returns {[string, import("./pen.js").Type][]}
 */
export function wrap(pen, text, type) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measure(longer, type) <= type.maxWidth)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line) => [line, type]);
}
