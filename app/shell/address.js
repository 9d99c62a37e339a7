/** Where an element's keys come from: the page's address, or its own attributes. */

/** @import { Chosen } from "./chosen.js" */

/** HTML's own attributes and the element's, which are no settings. */
const NOT_KEYS =
  /^(id|class|style|title|lang|dir|slot|part|role|hidden|tabindex|state|page|(data|aria)-.*)$/;

/** Changes to the same keys that come quicker than this make one entry in the history. */
const PAUSE_MS = 500;

/** The lab of keys that name none, and of an element without any. */
export const DEFAULT_LAB = "prune";

/** Return the keys in the page's address. A bare address leads to the start of the course. */
export const addressKeys = () => new URLSearchParams(location.hash.slice(1) || "lab=start");

/** @param {HTMLElement} element */
export function keysOf(element) {
  const packaged = element.dataset.scorm;
  if (packaged && !location.hash) return new URLSearchParams({ lesson: packaged });
  if (element.hasAttribute("page")) return addressKeys();
  const attributes = [...element.attributes].filter(({ name }) => !NOT_KEYS.test(name));
  return new URLSearchParams(attributes.map(({ name, value }) => [name, value]));
}

/**
 * Return what was chosen at the present entry of the history, if the lab has been there before.
 * @param {HTMLElement} element
 * @returns {Chosen | undefined}
 */
export const chosenBefore = (element) =>
  element.hasAttribute("page") ? history.state?.chosen : undefined;

/**
 * Call back when the keys change from outside.
 * @param {HTMLElement} element
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function watchKeys(element, onChange, signal) {
  if (element.hasAttribute("page")) return addEventListener("popstate", onChange, { signal });
  const observer = new MutationObserver((changes) => {
    if (changes.some(({ attributeName }) => !NOT_KEYS.test(attributeName ?? ""))) onChange();
  });
  observer.observe(element, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
}

let last = { changed: "", time: -Infinity };
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;
let isKeyHeld = false;

/**
 * Mirror keys in the page's address, and keep with them what a reload must not lose.
 * @param {URLSearchParams} keys
 * @param {Chosen} chosen
 * @param {string} changed the keys that changed; none if the address itself led here
 */
export function writeAddress(keys, chosen, changed) {
  const hash = `#${readable(keys)}`;
  clearTimeout(retry);
  if (!changed || hash === location.hash) {
    const isKept = JSON.stringify(history.state) === JSON.stringify({ chosen });
    return isKept ? undefined : history.replaceState({ chosen }, "");
  }
  // A held arrow key must not bury the history; a pressed button is a step back each time.
  const isRepeat =
    isKeyHeld && changed === last.changed && performance.now() - last.time < PAUSE_MS;
  last = { changed, time: performance.now() };
  // A frame shares its host's history, and must not add to it.
  const write = () =>
    history[isRepeat || window !== top ? "replaceState" : "pushState"]({ chosen }, "", hash);
  if (isRepeat)
    retry = setTimeout(write, 120); // browsers cap how often the address may change
  else write();
}

/** @param {KeyboardEvent} event */
export function noteKey(event) {
  isKeyHeld = event.repeat;
}

/**
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
export function watchHeldKeys(element, signal) {
  element.addEventListener("keydown", noteKey, { signal, capture: true });
  element.addEventListener("keyup", noteKey, { signal });
}

/**
 * Return keys as an address has them, with commas left readable.
 * @param {URLSearchParams | string} keys
 */
export const readable = (keys) => `${keys}`.replaceAll("%2C", ",");
