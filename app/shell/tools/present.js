/** Presenting: the whole screen, large type, and steps moved by arrow keys or a clicker. */

/** @import { TreeLab } from "../element.js" */

/** @param {TreeLab} element */
export function togglePresenting(element) {
  element.isPresenting = !element.isPresenting;
  element.requestUpdate();
  // Where full screen is refused, as on a phone or in some frames, the large type still helps.
  if (element.isPresenting) element.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {TreeLab} element @param {AbortSignal} signal */
export function watchPresenting(element, signal) {
  const onFullscreen = () => {
    if (element.isPresenting && !document.fullscreenElement) togglePresenting(element);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!element.isPresenting || element.dialog || event.defaultPrevented || event.altKey) return;
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const isTaken = event.key.startsWith("Arrow") && target.matches?.("input, select");
    const way = !isTaken && { ArrowRight: 1, ArrowLeft: -1, PageDown: 1, PageUp: -1 }[event.key];
    if (event.key === "Escape") togglePresenting(element);
    if (!way) return;
    event.preventDefault();
    element.session.turn(way, !element.hides("nav"));
  };
  document.addEventListener("fullscreenchange", onFullscreen, { signal });
  document.addEventListener("keydown", onKey, { signal });
}
