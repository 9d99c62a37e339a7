/** Pinned curves, which are kept in the link as the settings that made them. */

import { html } from "lit";
import { count } from "../../widgets/format.js";

/** @import { Settings, View } from "../boost.js" */

export const MAX_PINS = 4;

const RATE = String.raw`(?:5|[1-4](?:\.\d+)?|0\.0{0,2}[1-9]\d*)`;
const PIN = String.raw`(${RATE})([ds])([1-8])(?:x([1-9]\d))?`;
export const PINS = new RegExp(`^${PIN}(?:_${PIN}){0,${MAX_PINS - 1}}$`);

const DASHES = [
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

/** Return a pin's name in words. @param {string} name */
export function describe(name) {
  const [, rate, by, size, share] = name.match(PIN) ?? [];
  const trees = size === "1" ? "stumps" : by === "d" ? `depth ${size}` : count(+size, "split");
  return `λ = ${rate}, ${trees}${share ? `, ${share}%` : ""}`;
}

/** Return the pins that have a curve so far, each with its words and style. @param {View} view */
export function pinsOf({ result, settings }) {
  return result.pins.map((pin) => {
    const place = namesOf(settings).indexOf(pin.name);
    return { ...pin, label: describe(pin.name), color: `series-${place + 1}`, dash: DASHES[place] };
  });
}

/** Return the button that pins the present curve; the oldest pin makes room. @param {View} view */
export function pinButton({ settings, set }) {
  const pin = () =>
    set((now) => ({
      pins: [...new Set([...namesOf(now), nameOf(now)])].slice(-MAX_PINS).join("_"),
    }));
  return html`<button name="pin" ?disabled=${namesOf(settings).includes(nameOf(settings))} @click=${pin}>Pin curve</button>`;
}

/** Return a button to take away each pin. @param {View} view */
export function unpinButtons({ settings, set }) {
  const unpin = (/** @type {string} */ name) =>
    set((now) => ({
      pins: namesOf(now)
        .filter((each) => each !== name)
        .join("_"),
    }));
  return namesOf(settings).map(
    (name) =>
      html`<button aria-label="Unpin ${describe(name)}" @click=${() => unpin(name)}>${describe(name)} ×</button>`,
  );
}
