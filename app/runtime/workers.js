/** Starting one of the site's workers, from its own page or from any other. */

/** @param {string} file */
export function startWorker(file) {
  const url = new URL(file, import.meta.url);
  if (url.origin === location.origin) return new Worker(url, { type: "module" });
  // A worker's own script must share the page's origin, but what it imports need not.
  const stub = new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(stub), { type: "module" });
}

/** @param {string} file */
export const notLoaded = (file) =>
  new Error(
    `The worker ${file} did not load. The file is missing or damaged, or the site's ` +
      "Content Security Policy forbids workers. Check the upload, and allow worker-src.",
  );
