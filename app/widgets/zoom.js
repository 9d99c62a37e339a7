/** A page may scale the lab by a CSS transform, as slides do. Pointers and boxes then come scaled. */

/**
 * Return how many of the window's pixels one of an element's own CSS pixels covers.
 * @param {HTMLElement} element
 */
export function zoomOf(element) {
  const [seen, own] = [element.getBoundingClientRect().width, element.offsetWidth];
  return Math.abs(seen - own) < 1 ? 1 : seen / own; // offsetWidth is rounded
}

/**
 * Return where a place in the window lies from an element's top left, in the element's own pixels.
 * @param {HTMLElement} element
 * @param {number} clientX
 * @param {number} clientY
 */
export function placeWithin(element, clientX, clientY) {
  const [{ left, top }, zoom] = [element.getBoundingClientRect(), zoomOf(element)];
  return { x: (clientX - left) / zoom, y: (clientY - top) / zoom };
}
