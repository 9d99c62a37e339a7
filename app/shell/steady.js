/** Keeping the pictures still during a drag, while the words above them change in length. */

import { zoomOf } from "../widgets/zoom.js";

/**
 * @param {HTMLElement & { renderRoot: ParentNode }} element
 * @param {AbortSignal} signal
 */
export function holdHeightsInDrags(element, signal) {
  /** @type {HTMLElement[]} */
  let held = [];
  const hold = (/** @type {Event} */ event) => {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    if (!target.matches?.("canvas, [type=range]")) return;
    held = [
      ...element.renderRoot.querySelectorAll(".heading, .lesson, .notices, .main > .score"),
    ].map((part) => /** @type {HTMLElement} */ (part));
    const heights = held.map((part) => part.getBoundingClientRect().height / zoomOf(element));
    held.forEach((part, i) => {
      // The notices leave the flow when there are none, so their place in it is held too.
      const { position, padding, width } = getComputedStyle(part);
      const box = { position, padding, width, height: `${heights[i]}px` };
      Object.assign(part.style, box, { overflow: "clip" });
    });
  };
  const release = () => {
    for (const part of held.splice(0)) part.removeAttribute("style");
  };
  element.addEventListener("pointerdown", hold, { signal, capture: true });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal });
}
