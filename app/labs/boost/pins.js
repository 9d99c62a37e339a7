/** Pinned curves, which are kept in the link as the settings that made them. */

import { html } from "lit";

/** @import { Settings, View } from "#generated/labs/boost.js" */

/** One for each pin that a link can hold. */
export const DASHES = [
  [6, 3],
  [2, 3],
  [9, 3, 2, 3],
  [12, 4],
];

/** @param {Settings} settings */
const namesOf = ({ pins }) => [...new Set(pins.split("_").filter(Boolean))];

/** @param {Settings} settings */
const nameOf = ({ rate, size_by, size, subsample }) =>
  `${rate}${size_by[0]}${size}${subsample < 100 ? `x${subsample}` : ""}`;

/**
 * Return the button that pins the present curve. It says when the oldest pin must make room.
 * @param {View} view
 */
export function pinButton({ settings, set }) {
  const pin = () =>
    set((now) => ({
      pins: [...new Set([...namesOf(now), nameOf(now)])].slice(-DASHES.length).join("_"),
    }));
  const names = namesOf(settings);
  const isPinned = names.includes(nameOf(settings));
  const text = isPinned || names.length < DASHES.length ? "Pin curve" : "Replace first pin";
  return html`<button name="pin" ?disabled=${isPinned} @click=${pin}>${text}</button>`;
}

/**
 * Return a button to take away each pin.
 * @param {View} view
 */
export function unpinButtons({ result, set }) {
  const unpin = (/** @type {string} */ name) =>
    set((now) => ({
      pins: namesOf(now)
        .filter((each) => each !== name)
        .join("_"),
    }));
  return result.pins.map(
    ({ name, label }) =>
      html`<button aria-label="Unpin ${label}" @click=${() => unpin(name)}>${label} ×</button>`,
  );
}
