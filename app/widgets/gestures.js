/** Turning mouse, touch and wheel events on a canvas into a figure's hover, drag, tap and zoom. */

import { distance } from "./geometry.js";

/**
 * @import { Drag, Handlers } from "./figure.js"
 * @import { Point } from "./geometry.js"
 * @typedef {object} Target
 * @property {() => Handlers} handlers those of the latest drawing
 * @property {(event: { clientX: number, clientY: number }) => Point} locate
 * @property {(at: Point | null) => void} point the pointer is here, or gone; redraw
 */

const MAX_TAP_DISTANCE = { mouse: 4, touch: 8 };

/**
 * @param {HTMLElement} canvas
 * @param {Target} target
 * @param {AbortSignal} signal
 */
export function watchGestures(canvas, { handlers, locate, point }, signal) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{ start: Point, drag?: Drag | null, hasMoved: boolean, mayScroll: boolean } | null} */
  let press = null;
  /**
   * @template {keyof HTMLElementEventMap} K
   * @param {K} name
   * @param {(event: HTMLElementEventMap[K]) => void} act
   */
  const on = (name, act) => canvas.addEventListener(name, act, { signal, passive: false });

  on("pointerdown", (event) => {
    if (event.button) return;
    const at = locate(event);
    fingers.set(event.pointerId, at);
    canvas.setPointerCapture(event.pointerId);
    const isTouch = event.pointerType === "touch";
    const drag = fingers.size === 1 ? handlers().grab?.(at, isTouch) : null;
    // Such a press takes hold only if it sets off sideways. Otherwise it is a swipe to scroll.
    const mayScroll = event.pointerType !== "mouse" && (!!drag?.isSideways || canScroll(canvas));
    press = { start: at, drag, hasMoved: fingers.size > 1, mayScroll };
  });

  // The page scrolls under a finger unless that finger holds something.
  on("touchmove", (event) => {
    const isHeld = (press?.drag && !press.mayScroll) || (fingers.size > 1 && handlers().zoom);
    if (isHeld && event.cancelable) event.preventDefault();
  });

  on("pointermove", (event) => {
    const at = locate(event);
    const before = fingers.get(event.pointerId);
    if (!press || !before) return point(at);
    fingers.set(event.pointerId, at);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    const { start } = press;
    const slack = MAX_TAP_DISTANCE[event.pointerType === "mouse" ? "mouse" : "touch"];
    press.hasMoved ||= distance(at, start) > slack;
    if (press.hasMoved && press.mayScroll) {
      if (Math.abs(at.y - start.y) >= Math.abs(at.x - start.x)) press.drag = null;
      press.mayScroll = false;
    }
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

/**
 * Return whether anything around an element scrolls up and down. The page around a frame cannot be
 * seen, and is taken to.
 * @param {Element} element
 */
function canScroll(element) {
  const isTaller = (/** @type {Element} */ each) => each.scrollHeight > each.clientHeight + 1;
  /** @type {Node | null} */
  let node = element;
  for (; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    if (!(node instanceof Element)) continue;
    if (/auto|scroll/.test(getComputedStyle(node).overflowY) && isTaller(node)) return true;
    if (node === document.fullscreenElement) return false;
  }
  return window !== top || isTaller(document.scrollingElement ?? document.documentElement);
}
