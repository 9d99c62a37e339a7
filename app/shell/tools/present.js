/** Presenting: the whole screen, large type, and steps moved by arrow keys or a clicker. */

import { noteKey } from "../address.js";
import { turn } from "../lesson/strip.js";

/** @import { TreeLab } from "../element.js" */

/** @type {Record<string, number>} */
const DIRECTIONS = { ArrowRight: 1, ArrowLeft: -1, PageDown: 1, PageUp: -1 };

/** @param {TreeLab} element */
export function togglePresenting(element) {
  element.isPresenting = !element.isPresenting;
  element.toggle(null);
  // Where full screen is refused, as on a phone or in some frames, the large type still helps.
  if (element.isPresenting) element.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/**
 * @param {TreeLab} element
 * @param {AbortSignal} signal
 */
export function watchPresenting(element, signal) {
  const onFullscreen = () => {
    if (element.isPresenting && !document.fullscreenElement) togglePresenting(element);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const takesKeys = (/** @type {EventTarget} */ node) =>
      node instanceof Element && node.matches(".dock, .cm-editor");
    if (!element.isPresenting || element.dialog || event.composedPath().some(takesKeys)) return;
    if (event.key === "Escape" && !(element.open || element.definition || element.enlarged))
      togglePresenting(element);
    if (!DIRECTIONS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    const [target] = event.composedPath();
    if (event.key.startsWith("Arrow") && /** @type {Element} */ (target).matches?.("[name=answer]"))
      return;
    // With Shift, the key goes to what has the focus. To a chart, Shift would mean a long stride.
    if (event.shiftKey && !(target instanceof HTMLCanvasElement)) return;
    event.preventDefault();
    event.stopPropagation();
    noteKey(event);
    if (event.shiftKey) target.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
    else turn(element, DIRECTIONS[event.key], !element.hides("nav"));
  };
  document.addEventListener("fullscreenchange", onFullscreen, { signal });
  // On the way down, before a chart or a control can take the key.
  document.addEventListener("keydown", onKey, { signal, capture: true });
}
