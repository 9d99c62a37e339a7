/** Putting away a fold-out, a definition or an enlarged panel, by Escape or by a press elsewhere. */

/**
 * @param {import("./element.js").TreeLab} element
 * @param {AbortSignal} signal
 */
export function watchDismissals(element, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = ({ key }) => {
    if (key !== "Escape") return;
    const { definition, enlarged, open, dialog } = element;
    if (definition) element.define(null);
    else if (enlarged && !open && !dialog) element.arrange({ enlarged: null });
    if (!dialog) element.fold();
  };
  /** @param {Event} event */
  const onPress = (event) => {
    const isWithin = (/** @type {string} */ selector) =>
      event.composedPath().some((node) => node instanceof Element && node.matches(selector));
    if (element.open && !isWithin(".more, .tools, .side, dialog, [aria-expanded]"))
      element.toggle(null);
    if (element.definition && !isWithin(".definition, .term")) element.define(null);
  };
  element.addEventListener("keydown", onKey, { signal, capture: true });
  element.addEventListener("pointerdown", onPress, { signal });
}
