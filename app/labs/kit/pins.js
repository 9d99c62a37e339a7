/** Pinned curves, which are kept in the link as the settings that made them. */

import { html } from "lit";

/**
 * @typedef {{ pins: string }} Pinning
 * @typedef {{ name: string, label: string }} Pin
 */

/** One for each pin that a link can hold. */
const DASHES = [
  [6, 3],
  [2, 3],
  [9, 3, 2, 3],
  [12, 4],
];

/**
 * Return how to draw the pin in some place.
 * @param {Pin} pin
 * @param {number} place
 */
export const pinStyle = ({ label }, place) => ({
  label,
  color: `series-${place + 1}`,
  dash: DASHES[place],
});

/** @param {Pinning} settings */
const namesOf = ({ pins }) => [...new Set(pins.split("_").filter(Boolean))];

/**
 * Return the button that pins the present curve. It says when the oldest pin must make room.
 * @template {Pinning} S
 * @param {{ settings: S, set: (changes: (now: S) => any) => void }} view
 * @param {(settings: S) => string} nameOf the present curve in a link
 */
export function pinButton({ settings, set }, nameOf) {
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
 * @param {{ result: { pins: Pin[] }, set: (changes: (now: Pinning) => Pinning) => void }} view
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
