/** Fetching the site's packed files, with progress and plain errors: see downloads.py. */

/**
 * @typedef {{ url: string, bytes: number, size: number, isBrotli?: boolean }} Download
 *   with its length packed, and unpacked
 * @typedef {(chunks: AsyncIterable<Uint8Array>) => AsyncIterable<Uint8Array>} Decode
 *
 * @typedef {object} Manifest
 * @property {Record<string, Download>} downloads
 * @property {[path: string, size: number][]} extensions the files in the download of that name
 * @property {any} lock
 * @property {string} numpy
 * @property {string} pyodideVersion
 */

/**
 * Return a download's unpacked bytes.
 * @param {Download} download
 * @param {{ onBytes?: (bytes: number) => void, decode?: Decode }} [options] `decode` undoes what is inside the gzip
 */
export async function fetchDownload({ url, size }, { onBytes, decode = (chunks) => chunks } = {}) {
  const response = await fetch(new URL(url, import.meta.url)).catch(() => {
    throw new Error(`The file ${url} could not be fetched. Check the connection and try again.`);
  });
  if (!response.ok || !response.body) {
    throw new Error(
      `The file ${url} is missing from the site (HTTP ${response.status}). ` +
        "Reload the page; if that fails, the whole exported folder needs uploading again.",
    );
  }
  const bytes = await joined(decode(inflated(response.body, onBytes)), size).catch(() => null);
  if (!bytes) {
    throw new Error(
      `The file ${url} arrived damaged or cut short. Try again; if that fails, ` +
        "it needs uploading to the site again.",
    );
  }
  return bytes;
}

/**
 * Read a gzip as fast as it comes, and inflate it only as fast as it is wanted.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 * @param {(bytes: number) => void} [onBytes]
 */
function inflated(body, onBytes) {
  const inflater = new DecompressionStream("gzip");
  const writer = inflater.writable.getWriter();
  const feed = async () => {
    for await (const chunk of chunksOf(body)) {
      onBytes?.(chunk.length);
      writer.write(chunk).catch(() => {}); // reading fails too
    }
    await writer.close();
  };
  feed().catch((error) => writer.abort(error).catch(() => {}));
  return chunksOf(inflater.readable);
}

/** Safari's streams cannot be iterated. @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream */
async function* chunksOf(stream) {
  const reader = stream.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
}

/**
 * Return some chunks end to end, or null if they do not come to the given size.
 * @param {AsyncIterable<Uint8Array>} chunks
 * @param {number} size
 */
async function joined(chunks, size) {
  const bytes = new Uint8Array(size);
  let end = 0;
  for await (const chunk of chunks) {
    bytes.set(chunk, end);
    end += chunk.length;
  }
  return end === size ? bytes : null;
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
