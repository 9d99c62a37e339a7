/** Small things kept in this browser. Where storage is blocked or full, they last for the visit. */

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** Safari lets a frame in another site write to storage, and then discards what it wrote. */
export const isInForeignFrame = (() => {
  try {
    return window.top?.origin !== window.origin;
  } catch (error) {
    return error instanceof DOMException;
  }
})();

/**
 * Return why some work will not surely outlast the visit.
 * @param {string} work such as "answers"
 */
export const whyNotKept = (work) =>
  isInForeignFrame
    ? "Safari forgets work done in a frame"
    : `This browser is not storing your ${work}`;

/**
 * Return one item of storage. Put its format's version in its name, as in "answers.v1", so that a
 * page never overwrites a format that it cannot read.
 * @param {string} name
 */
export function stored(name) {
  const key = `tree-lab:${name}`;
  return {
    /** Return what was stored, or null. @returns {any} */
    read() {
      try {
        return JSON.parse(
          (unsaved.has(key) ? unsaved.get(key) : localStorage.getItem(key)) ?? "null",
        );
      } catch {
        return null;
      }
    },

    /**
     * Store a value, or remove it with null. Return whether it will surely outlast the visit.
     * @param {unknown} value
     */
    write(value) {
      const text = value === null ? null : JSON.stringify(value);
      try {
        if (text === null) localStorage.removeItem(key);
        else localStorage.setItem(key, text);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, text);
      }
      return !unsaved.has(key) && !isInForeignFrame;
    },
  };
}
