/** A lab's first result, computed by the same Python when the site was built: see previews.py. */

import { unpack } from "../runtime/packets.js";

/**
 * @import { Values } from "../labs/kit/settings.js"
 * @typedef {{ values: Values, facts: Values, words: Record<string, string> }} PreviewedView
 * @typedef {{ result: any, views: PreviewedView[] }} Preview
 */

/** @type {Record<string, () => Promise<{ default: { json: string, buffer: string } }>>} */
const FILES = {
  start: () => import("#generated/start-preview.json"),
  prune: () => import("#generated/prune-preview.json"),
};

/**
 * Return a lab's preview, or null if it has none or that cannot be fetched.
 * @param {string} lab
 * @returns {Promise<Preview | null>}
 */
export async function previewOf(lab) {
  const file = (await FILES[lab]?.().catch(() => null))?.default;
  if (!file) return null;
  const bytes = Uint8Array.from(atob(file.buffer), (letter) => letter.charCodeAt(0));
  /** @type {Preview} */
  const preview = unpack([file.json, bytes.buffer]);
  preview.views.forEach((view, i) => {
    for (const part of /** @type {const} */ (["values", "facts", "words"])) {
      view[part] = { ...preview.views[i - 1]?.[part], ...view[part] };
    }
  });
  return preview;
}

/**
 * Return the view with the facts and the words for some settings, if the build made one.
 * @param {Preview} preview
 * @param {Values} values
 */
export const viewAt = ({ views }, values) =>
  views.find((view) => Object.entries(view.values).every(([key, value]) => values[key] === value));
