/** Telling the page around the lab what it has settled on. */

import { siteLink } from "./site.js";

/** @import { Session } from "./session.js" */

/**
 * Return the address of what is asked for, once the keys have been read.
 * @param {Session} session
 */
export const linkOf = ({ state, keys }) => (state ? siteLink(keys) : null);

/**
 * Return a copy of the facts on screen, if they are live Python's whole answer to the settings.
 * @param {Session} session
 * @returns {Record<string, unknown> | null}
 */
export function settledFacts({ shown, failure, isSettled, isShowingRun }) {
  const isWhole = isSettled && isShowingRun && !failure && shown?.isComplete && !shown.isPreview;
  return isWhole ? structuredClone(shown.facts) : null;
}

/**
 * Return a function to call after each drawing. It announces a settled result that is new.
 * @param {import("./element.js").TreeLab} element
 */
export function changeAnnouncer(element) {
  let announced = "";
  return () => {
    const { session } = element;
    const facts = session.isInDrag ? null : settledFacts(session);
    const detail = facts && { link: linkOf(session), facts };
    if (!detail || JSON.stringify(detail) === announced) return;
    announced = JSON.stringify(detail);
    // Even a link or a fact can tell of a student's table, so none of those leaves the frame.
    if (element.isPage && window !== top && session.shown?.values.data !== "own")
      parent.postMessage({ type: "tree-lab:change", ...detail }, "*");
    element.dispatchEvent(new CustomEvent("change", { detail, bubbles: true }));
  };
}
