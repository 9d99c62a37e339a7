/** The site's addresses, and the files that an instructor puts there or drops on the page to try. */

/** By name. They last for the visit. @type {Map<string, Blob>} */
export const droppedFiles = new Map();

/** The address of the site's folder. */
export const siteFolder = new URL("..", import.meta.url);

/** Return the address of the site's own page with some keys. @param {URLSearchParams} keys */
export const siteLink = (keys) => new URL(`index.html#${keys}`, siteFolder).href;

/** Return the address of a page of the manual. @param {string} page */
export const manualLink = (page) => new URL(`manual/${page}.html`, siteFolder).href;

/**
 * Return a file of the site's own origin, or throw an error that says why it cannot be had.
 * @param {string} path from the site's folder
 */
export async function siteFile(path) {
  const dropped = droppedFiles.get(path);
  if (dropped) return dropped;
  const url = new URL(path, siteFolder);
  if (url.origin !== siteFolder.origin || url.protocol !== siteFolder.protocol) {
    throw new Error("Only files on the lab's own site can be loaded this way.");
  }
  const mode = siteFolder.origin === location.origin ? "same-origin" : "cors";
  const redirect = mode === "cors" ? "error" : "follow";
  // The host is asked first, so that an edit shows at once; without a network the last copy serves.
  const response = await fetch(url, { mode, redirect, cache: "no-cache" })
    .catch(() => fetch(url, { mode, redirect, cache: "force-cache" }))
    .catch(unreachable);
  if (response.ok) return response.blob().catch(unreachable);
  if (response.status === 422) throw new Error(await response.text()); // from `treelab serve`
  if (response.status === 404) throw new Error("The site has no such file.");
  throw new Error(`The site would not give the file, and answered ${response.status}.`);
}

/** @returns {never} */
function unreachable() {
  throw new Error("The file could not be fetched. Check the connection, and try again.");
}
