/** The landing lab's first answer, computed by the same Python when the site was built. */

import preview from "#generated/preview.json";
import { unpack } from "../runtime/packets.js";

export const { values } = preview;

/** @returns {{ result: any, serial: number, facts: Record<string, any>, words: Record<string, string> }} */
export function answer() {
  const bytes = Uint8Array.from(atob(preview.buffer), (letter) => letter.charCodeAt(0));
  return unpack([preview.json, bytes.buffer]);
}
