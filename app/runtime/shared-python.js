/** The one Python that computes for every lab on the page. A dead one is replaced on next use. */

import { Python } from "./python.js";

/** @type {Python | undefined} */
let python;
let reported = 0;

/** How far Python has started. It fires "change". */
export const startUp = Object.assign(new EventTarget(), { loaded: 0, total: 1, isReady: false });

/** @param {Partial<typeof startUp>} changes */
function report(changes) {
  Object.assign(startUp, changes).dispatchEvent(new Event("change"));
}

export function sharedPython() {
  if (!python || python.death) {
    /** @type {import("./start-up.js").OnProgress} */
    const onProgress = (loaded, total) => {
      // Each report redraws the page, so a fast connection gets few of them.
      if (loaded < total && performance.now() < reported + 150) return;
      reported = performance.now();
      report({ loaded, total });
    };
    python = new Python({ onProgress });
    report({ loaded: 0, isReady: false });
    python.started.then(
      () => report({ isReady: true }),
      () => {}, // every call fails with the same reason
    );
  }
  return python;
}
