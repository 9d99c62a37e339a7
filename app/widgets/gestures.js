/** Turning mouse, touch and wheel events on a canvas into a figure's hover, drag, tap and zoom. */

/**
 * @import { Drag, Handlers } from "./figure.js"
 * @import { Point } from "./pen.js"
 * @typedef {object} Target
 * @property {() => Handlers} handlers those of the latest drawing
 * @property {(event: { clientX: number, clientY: number }) => Point} locate
 * @property {(at: Point | null) => void} point the pointer is here, or gone; redraw
 */

const MAX_TAP_DISTANCE = 4;

/** @param {HTMLElement} canvas @param {Target} target @param {AbortSignal} signal */
export function watchGestures(canvas, { handlers, locate, point }, signal) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{ start: Point, drag?: Drag | null, hasMoved: boolean } | null} */
  let press = null;
  /** @template {keyof HTMLElementEventMap} K @param {K} name @param {(event: HTMLElementEventMap[K]) => void} act */
  const on = (name, act) => canvas.addEventListener(name, act, { signal, passive: false });

  on("pointerdown", (event) => {
    if (event.button) return;
    const at = locate(event);
    fingers.set(event.pointerId, at);
    canvas.setPointerCapture(event.pointerId);
    const drag = fingers.size === 1 ? handlers().grab?.(at, event.pointerType === "touch") : null;
    press = { start: at, drag, hasMoved: fingers.size > 1 };
  });

  // The page scrolls under a finger unless that finger holds something.
  on("touchmove", (event) => {
    const isHeld = press?.drag || (fingers.size > 1 && handlers().zoom);
    if (isHeld && event.cancelable) event.preventDefault();
  });

  on("pointermove", (event) => {
    const at = locate(event);
    const before = fingers.get(event.pointerId);
    if (!press || !before) return point(at);
    fingers.set(event.pointerId, at);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    press.hasMoved ||= distance(at, press.start) > MAX_TAP_DISTANCE;
    if (other) {
      const middle = { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 };
      handlers().zoom?.(distance(at, other) / (distance(before, other) || 1), middle);
    } else if (press.hasMoved) press.drag?.(at, false);
    point(null);
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    const at = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    if (!press || !at) return;
    const isTap = !press.hasMoved && event.type === "pointerup";
    if (press.hasMoved) press.drag?.(at, true);
    else if (isTap && !handlers().tap?.(at)) press.drag?.(at, true);
    press = null;
    point(isTap ? at : null);
  };
  on("pointerup", release);
  on("pointercancel", release);

  // A finger's tooltip stays after it lifts, until the canvas loses focus.
  on("pointerleave", (event) => event.pointerType !== "touch" && point(null));
  on("blur", () => point(null));

  on("dblclick", (event) => {
    handlers().doubleTap?.(locate(event));
    point(null);
  });

  on("wheel", (event) => {
    const { zoom } = handlers();
    if (!zoom || !(event.ctrlKey || event.metaKey || canvas.matches(":focus"))) return;
    event.preventDefault();
    zoom(
      2 ** (-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 100, 0.4)),
      locate(event),
    );
    point(null);
  });
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
