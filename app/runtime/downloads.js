/** Fetching the gzipped downloads that Python is made of, with progress and plain errors. */

/**
 * @typedef {{ url: string, bytes: number, files: [path: string, size: number][] }} Download
 * @typedef {{ downloads: Record<string, Download>, data: string[], extras: string, lock: any, numpy: string, pyodideVersion: string }} Manifest
 */

/**
 * Return a download's unpacked bytes.
 * @param {Download} download @param {(bytes: number) => void} [onBytes]
 * @param {Promise<unknown>} [turn] unpacking waits for this, so that more urgent work goes first
 */
export async function fetchDownload({ url, files }, onBytes, turn) {
  const response = await fetch(new URL(url, import.meta.url)).catch(() => {
    throw new Error(`The file ${url} could not be fetched. Check the connection and try again.`);
  });
  if (!response.ok || !response.body) {
    throw new Error(
      `The file ${url} is missing from the site (HTTP ${response.status}). ` +
        "Reload the page; if that fails, the whole exported folder needs uploading again.",
    );
  }
  const buffer = await unpacked(response.body, onBytes, turn).catch(() => null);
  if (buffer?.byteLength !== files.reduce((sum, [, size]) => sum + size, 0)) {
    throw new Error(
      `The file ${url} arrived damaged or cut short. Try again; if that fails, ` +
        "it needs uploading to the site again.",
    );
  }
  return new Uint8Array(buffer);
}

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} body @param {(bytes: number) => void} [onBytes] @param {Promise<unknown>} [turn] */
async function unpacked(body, onBytes, turn) {
  const inflater = new DecompressionStream("gzip");
  const [reader, writer] = [body.getReader(), inflater.writable.getWriter()];
  // The inflater works only while it is read from, and what waits meanwhile piles up in its queue.
  const result = Promise.resolve(turn).then(() => new Response(inflater.readable).arrayBuffer());
  const feed = async () => {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      onBytes?.(read.value.length);
      writer.write(read.value).catch(() => {}); // the result fails too
    }
    await writer.close();
  };
  return (await Promise.all([result, feed()]))[0];
}

/**
 * Return a download's bytes, still packed, without yielding: an `import` in Python cannot wait.
 * @param {Download} download
 */
export function fetchPackedNow({ url }) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(url, import.meta.url), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`The file ${url} is missing from the site.`);
  return new Uint8Array(request.response);
}

/**
 * Write the files of an unpacked download where Python expects them.
 * @param {import("pyodide").PyodideAPI} pyodide @param {Download} download @param {Uint8Array} bytes
 */
export function writeFiles({ FS }, { files }, bytes) {
  let start = 0;
  for (const [path, size] of files) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
