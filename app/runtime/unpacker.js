/** The worker that fetches and unpacks what Python starts from, in the order in which it is used. */

import init, { BrotliDecStream, BrotliStreamResultCode } from "brotli-dec-wasm/web";
import { expose, transfer } from "comlink";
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
const MS_BETWEEN_REPORTS = 150; // each redraws the page

/** @param {string[]} names */
const bytesOf = (names) => names.reduce((sum, name) => sum + downloads[name].bytes, 0);

/**
 * Fetch and unpack every part.
 * @param {Deliver} deliver
 * @param {OnProgress} onProgress
 * @param {() => void} onLastWave called as that sets off
 */
export async function fetchStartUp(deliver, onProgress, onLastWave) {
  const total = bytesOf(WAVES.flat());
  let [loaded, reportAt] = [0, 0];
  const count = (/** @type {number} */ bytes) => {
    loaded += bytes;
    if (loaded < total && performance.now() < reportAt) return;
    reportAt = performance.now() + MS_BETWEEN_REPORTS;
    onProgress(loaded, total);
  };
  /** @type {Wave} */
  let wave = { nearlyIn: Promise.resolve(), delivered: loadDecoder() };
  for (const names of WAVES) {
    if (names === WAVES.at(-1)) wave.nearlyIn.then(() => onLastWave());
    wave = after(wave, names, deliver, count);
  }
  await wave.delivered;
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
  /** @type {(name: string, turn: Promise<unknown>) => Promise<unknown>} */
  const fetchPart = async (name, turn) => {
    await earlier.nearlyIn;
    const decode = downloads[name].isBrotli ? brotliDecoder(turn) : undefined;
    const bytes = await fetchDownload(downloads[name], { onBytes, decode });
    return deliver(name, transfer(bytes, [bytes.buffer]));
  };
  let { delivered } = earlier;
  for (const name of names) delivered = Promise.all([delivered, fetchPart(name, delivered)]);
  return { nearlyIn, delivered };
}

async function loadDecoder() {
  checkWebAssembly();
  await init({ module_or_path: await fetchDownload(downloads.decoder) }).catch(explainRefusal);
}

/**
 * @param {Promise<unknown>} turn decoding waits for this, so that more urgent work goes first
 * @returns {import("./downloads.js").Decode}
 */
const brotliDecoder = (turn) =>
  async function* (chunks) {
    await turn;
    const stream = new BrotliDecStream();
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
      }
    } finally {
      stream.free();
    }
  };

expose(fetchStartUp);
