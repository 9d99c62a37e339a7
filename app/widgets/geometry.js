/** Points and boxes on a canvas. */

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Box
 */

/**
 * Each arrow key's step to the right, and up.
 * @type {Record<string, [right: number, up: number]>}
 */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/**
 * @param {Box} box
 * @param {Point} at
 */
export const contains = (box, { x, y }) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/**
 * @param {Box} a
 * @param {Box} b
 */
export const overlaps = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * @param {Point} centre
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export const boxAround = ({ x, y }, width, height) => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Return the index of the first item that is least far away, or -1 if none is within reach.
 * @template T
 * @param {ArrayLike<T>} items
 * @param {(item: T) => number} distanceTo
 */
export function nearestIndex(items, distanceTo, reach = Infinity) {
  let [nearest, least] = [-1, reach];
  for (let i = 0; i < items.length; i++) {
    const apart = distanceTo(items[i]);
    if (apart < least) [nearest, least] = [i, apart];
  }
  return nearest;
}
