/**
 * Keeping the keys that the lab uses from the page around it. Slides turn on the arrows and sites
 * search on "s", unless a field has the focus; and a page cannot see the fields inside the element.
 */

/** @param {KeyboardEvent} event */
function isUsed(event) {
  const path = event.composedPath().filter((node) => node instanceof Element);
  const isPress = event.key === " " || event.key === "Enter";
  const takers = `input, select, textarea, [contenteditable], dialog${isPress ? ", button, summary, a" : ""}`;
  return event.defaultPrevented || path.some((node) => node.matches(takers));
}

/**
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
export function keepUsedKeys(element, signal) {
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"]))
    element.addEventListener(type, (event) => isUsed(event) && event.stopPropagation(), { signal });
}
