/** The page's side of `unpacker.js`, which has a thread of its own so that the page can draw. */

import { proxy, wrap } from "comlink";
import { notLoaded, startWorker } from "./workers.js";

/** @import { Deliver, OnProgress, fetchStartUp } from "./unpacker.js" */

/** @type {Promise<unknown>} */
let urgent = Promise.resolve();

/** Leave the line to something else until it has come. @param {Promise<unknown>} arrival */
export function holdBackFor(arrival) {
  urgent = arrival;
}

export const lineIsFree = () => urgent;

/**
 * Fetch and unpack all that Python starts from.
 * @param {Deliver} deliver
 * @param {OnProgress} onProgress
 * @param {() => void} onLastWave
 */
export function unpackStartUp(deliver, onProgress, onLastWave) {
  const [worker, turn] = [startWorker(UNPACKER_FILE), urgent];
  /** @type {import("comlink").Remote<typeof fetchStartUp>} */
  const unpack = wrap(worker);
  const done = new Promise((resolve, reject) => {
    worker.addEventListener("error", () => reject(notLoaded(UNPACKER_FILE)));
    turn
      .then(() => unpack(proxy(deliver), proxy(onProgress), proxy(onLastWave)))
      .then(resolve, reject);
  }).finally(() => worker.terminate());
  urgent = done.catch(() => {}); // a second Python then finds it all in the cache
  return done;
}
