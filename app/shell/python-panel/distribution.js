/** Where Pyodide's full distribution is. A link cannot say, since its code runs in this site. */

import { pyodideVersion } from "#generated/runtime.json";

/** @typedef {{ address?: string, problem?: string }} Offer neither, if the site offers none */

const PUBLIC_ADDRESS = `https://cdn.jsdelivr.net/pyodide/v${pyodideVersion}/full/`;
const SETTING = "pyodide.txt";

/**
 * Return the address in the instructor's file beside the site's page, or else the public one.
 * @returns {Promise<Offer>}
 */
export async function distributionAddress() {
  const file = new URL(`../${SETTING}`, import.meta.url);
  try {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) return { address: PUBLIC_ADDRESS };
    return offerIn(await response.text(), file);
  } catch {
    return { problem: "Pyodide's full distribution has it, but needs a connection." };
  }
}

/**
 * @param {string} text of the instructor's file
 * @param {URL} file
 * @returns {Offer}
 */
function offerIn(text, file) {
  const given = text.trim();
  if (given.toLowerCase() === "none") return {};
  if (!/^(https?:\/\/[^\s<>"?#]+|[\w./-]+)$/i.test(given))
    return { problem: `This site's file ${SETTING} must hold one address, or the word none.` };
  return { address: new URL(given.replace(/\/pyodide\.m?js$|\/?$/, "/"), file).href };
}
