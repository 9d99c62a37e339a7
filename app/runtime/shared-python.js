/** The one Python that computes for every lab on the page. A dead one is replaced on next use. */

import { Python } from "./python.js";

/** @type {Python | undefined} */
let python;

/** How far Python has started. It fires "change". */
export const startUp = Object.assign(new EventTarget(), { loaded: 0, total: 1, isReady: false });

/** @param {Partial<typeof startUp>} changes */
function report(changes) {
  Object.assign(startUp, changes).dispatchEvent(new Event("change"));
}

export function sharedPython() {
  if (!python || python.death) {
    python = new Python({ onProgress: (loaded, total) => report({ loaded, total }) });
    report({ loaded: 0, isReady: false });
    python.started.then(
      () => report({ isReady: true }),
      () => {}, // every call fails with the same reason
    );
  }
  return python;
}
