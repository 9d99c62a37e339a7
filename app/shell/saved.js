/** Checking what was stored or downloaded earlier, which may have been damaged since. */

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
export const isText = (value) => typeof value === "string";
/** @type {(check: Check) => Check} */
export const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {(check: Check) => Check} */
export const recordOf = (check) => (value) =>
  !!value && Object.getPrototypeOf(value) === Object.prototype && Object.values(value).every(check);

/**
 * Return what a file of ours holds, or throw an error that says why it cannot be used.
 * @param {Blob} file
 * @param {object} format
 * @param {number} format.version
 * @param {number} format.maxBytes
 * @param {string} format.marker text by which even a damaged one is known
 * @param {Check} format.isOurs
 * @param {Check} format.isSound
 * @param {Record<"foreign" | "damaged" | "newer", string>} format.messages
 */
export async function readSaved(file, { version, maxBytes, marker, isOurs, isSound, messages }) {
  const text = await file.slice(0, maxBytes).text();
  let saved;
  try {
    saved = JSON.parse(text);
  } catch {
    throw new Error(text.includes(marker) ? messages.damaged : messages.foreign);
  }
  if (!isOurs(saved)) throw new Error(messages.foreign);
  if (saved.version > version) throw new Error(messages.newer);
  if (saved.version !== version || !isSound(saved)) throw new Error(messages.damaged);
  return saved;
}
