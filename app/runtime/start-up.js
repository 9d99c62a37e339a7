/** Fetching the parts that Python starts from, in the order in which it can use them. */

import init, { BrotliDecStream, BrotliStreamResultCode } from "brotli-dec-wasm/web";
import { downloads } from "#generated/runtime.json";
import { fetchDownload } from "./downloads.js";
import { checkWebAssembly, explainRefusal } from "./errors.js";

/** @typedef {(loaded: number, total: number) => void} OnProgress */

/** Python starts from the first parts while the second arrive, and imports numpy during the third. */
const WAVES = [["wasm", "core"], ["extensions"], ["treelab"]];

/** The next wave is asked for when so few bytes are left, so that the line never idles. */
const OVERLAP_BYTES = 200_000;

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

/**
 * @param {(name: string, bytes: Uint8Array<ArrayBuffer>) => unknown} deliver
 * @param {OnProgress} onProgress
 */
export function fetchStartUp(deliver, onProgress) {
  const bytesOf = (/** @type {string[]} */ names) =>
    names.reduce((sum, name) => sum + downloads[name].bytes, 0);
  const total = bytesOf(WAVES.flat());
  let loaded = 0;
  let hasRoom = urgent;
  const isDecoderReady = urgent.then(loadDecoder);
  /** @type {Promise<unknown>} */
  let isUnpacked = isDecoderReady;
  const fetches = WAVES.map((names) => {
    const [turn, unpackingTurn] = [hasRoom, isUnpacked];
    let left = bytesOf(names);
    let makeRoom = () => {};
    hasRoom = new Promise((resolve) => {
      makeRoom = () => resolve(null);
    });
    const count = (/** @type {number} */ bytes) => {
      [loaded, left] = [loaded + bytes, left - bytes];
      onProgress(loaded, total);
    };
    const onBytes = (/** @type {number} */ bytes) => {
      count(bytes);
      if (left < OVERLAP_BYTES) makeRoom();
    };
    const fetchPart = async (/** @type {string} */ name) => {
      await turn;
      const { isBrotli } = downloads[name];
      const decode = isBrotli ? brotliDecoder(unpackingTurn) : undefined;
      deliver(name, await fetchDownload(downloads[name], { onBytes, decode }));
    };
    isUnpacked = Promise.all([unpackingTurn, ...names.map(fetchPart)]);
    return { turn, isUnpacked };
  });
  return { hasRoom: fetches[fetches.length - 1].turn, done: isUnpacked };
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
