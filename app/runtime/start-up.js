/** Fetching the parts that Python starts from, in the order in which it can use them. */

import init, { BrotliDecStream, BrotliStreamResultCode } from "brotli-dec-wasm/web";
import { downloads } from "#generated/runtime.json";
import { fetchDownload } from "./downloads.js";
import { checkWebAssembly, explainRefusal } from "./errors.js";

/**
 * @typedef {(loaded: number, total: number) => void} OnProgress
 * @typedef {(name: string, bytes: Uint8Array<ArrayBuffer>) => unknown} Deliver
 * @typedef {{ nearlyIn: Promise<unknown>, delivered: Promise<unknown> }} Wave
 */

/** Python starts from the first parts while the second arrive, and imports numpy during the third. */
const WAVES = [["wasm", "core"], ["extensions"], ["treelab"]];

/** The next wave is asked for when so few bytes are left, so that the line never idles. */
const OVERLAP_BYTES = 70_000;

const OUTPUT_STEP_BYTES = 2 ** 19;
const MS_BETWEEN_PAUSES = 25;

/** @type {Promise<unknown>} */
let urgent = Promise.resolve();
/** @type {Promise<unknown> | undefined} */
let decoder;

/** Leave the line to something else until it has come. @param {Promise<unknown>} arrival */
export function holdBackFor(arrival) {
  urgent = arrival;
}

/** @param {string[]} names */
const bytesOf = (names) => names.reduce((sum, name) => sum + downloads[name].bytes, 0);

/**
 * Fetch and unpack every part. Return when the last wave sets off, and when all is delivered.
 * @param {Deliver} deliver
 * @param {OnProgress} onProgress
 */
export function fetchStartUp(deliver, onProgress) {
  const total = bytesOf(WAVES.flat());
  let loaded = 0;
  const count = (/** @type {number} */ bytes) => {
    loaded += bytes;
    onProgress(loaded, total);
  };
  /** @type {Wave} */
  let wave = { nearlyIn: urgent, delivered: urgent.then(loadDecoder) };
  let hasRoom = urgent;
  for (const names of WAVES) [hasRoom, wave] = [wave.nearlyIn, after(wave, names, deliver, count)];
  urgent = wave.delivered.catch(() => {}); // a second Python then finds it all in the cache
  return { hasRoom, done: wave.delivered };
}

/**
 * Return the wave of some parts, which are fetched and decoded in their turn after another wave.
 * @param {Wave} earlier
 * @param {string[]} names
 * @param {Deliver} deliver
 * @param {(bytes: number) => void} count
 * @returns {Wave}
 */
function after(earlier, names, deliver, count) {
  let left = bytesOf(names);
  let makeRoom = () => {};
  const nearlyIn = new Promise((resolve) => {
    makeRoom = () => resolve(null);
  });
  const onBytes = (/** @type {number} */ bytes) => {
    count(bytes);
    left -= bytes;
    if (left < OVERLAP_BYTES) makeRoom();
  };
  const fetchPart = async (/** @type {string} */ name) => {
    await earlier.nearlyIn;
    const decode = downloads[name].isBrotli ? brotliDecoder(earlier.delivered) : undefined;
    deliver(name, await fetchDownload(downloads[name], { onBytes, decode }));
  };
  return { nearlyIn, delivered: Promise.all([earlier.delivered, ...names.map(fetchPart)]) };
}

function loadDecoder() {
  const load = async () => {
    checkWebAssembly();
    await init({ module_or_path: await fetchDownload(downloads.decoder) }).catch(explainRefusal);
  };
  decoder ??= load().catch((error) => {
    decoder = undefined;
    throw error;
  });
  return decoder;
}

/**
 * @param {Promise<unknown>} turn decoding waits for this, so that more urgent work goes first
 * @returns {import("./downloads.js").Decode}
 */
const brotliDecoder = (turn) =>
  async function* (chunks) {
    await turn;
    const stream = new BrotliDecStream();
    let pauseAt = performance.now() + MS_BETWEEN_PAUSES;
    try {
      for await (let chunk of chunks) {
        for (let hasMore = true; hasMore; ) {
          const step = stream.dec(chunk, OUTPUT_STEP_BYTES);
          const { buf, code, input_offset } = step;
          step.free();
          yield buf;
          chunk = chunk.subarray(input_offset);
          hasMore = code === BrotliStreamResultCode.NeedsMoreOutput;
        }
        if (performance.now() > pauseAt) {
          await nextTask();
          pauseAt = performance.now() + MS_BETWEEN_PAUSES;
        }
      }
    } finally {
      stream.free();
    }
  };

/** Let the page draw and answer. A timer would wait a whole second in a tab that is out of sight. */
const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
