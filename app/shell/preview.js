/** The landing lab's default result, computed by the same Python when the site was built. */

import preview from "#generated/preview.json";
import { unpack } from "../runtime/python.js";

export const { lab, settings } = preview;

export function result() {
  const bytes = Uint8Array.from(atob(preview.buffer), (letter) => letter.charCodeAt(0));
  return unpack([preview.json, bytes.buffer]);
}
