/** A lab's first result, computed by the same Python when the site was built: see previews.py. */

import previews from "#generated/previews.json";
import { fetchDownload } from "../runtime/downloads.js";
import { unpack } from "../runtime/packets.js";

/**
 * @import { Values } from "../labs/kit/settings.js"
 * @typedef {{ values: Values, facts: Values, words: Record<string, string> }} PreviewedView
 * @typedef {{ result: any, views: PreviewedView[], isComplete: boolean }} Preview
 */

/**
 * The one that was last asked for.
 * @type {{ lab: string, preview: Promise<Preview | null> } | undefined}
 */
let latest;

/**
 * Return a lab's preview, or null if that cannot be fetched.
 * @param {string} lab
 */
export function previewOf(lab) {
  if (latest?.lab !== lab) latest = { lab, preview: fetchPreview(lab).catch(() => null) };
  return latest.preview;
}

/** @param {string} lab */
async function fetchPreview(lab) {
  const bytes = await fetchDownload(previews[lab]);
  const end = 4 + new DataView(bytes.buffer).getUint32(0, true);
  const json = new TextDecoder().decode(bytes.subarray(4, end));
  /** @type {Preview} */
  const preview = unpack([json, interleaved(bytes.subarray(end)).buffer]);
  preview.views.forEach((view, i) => {
    for (const part of /** @type {const} */ (["values", "facts", "words"])) {
      view[part] = { ...preview.views[i - 1]?.[part], ...view[part] };
    }
  });
  return preview;
}

/**
 * Return four planes of bytes as the words that they were taken from.
 * @param {Uint8Array} planes
 */
function interleaved(planes) {
  const nWords = planes.length / 4;
  const bytes = new Uint8Array(planes.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = planes[(i & 3) * nWords + (i >> 2)];
  return bytes;
}

/**
 * Return the view with the facts and the words for some settings, if the build made one.
 * @param {Preview} preview
 * @param {Values} values
 */
export const viewAt = ({ views }, values) =>
  views.find((view) => Object.entries(view.values).every(([key, value]) => values[key] === value));
