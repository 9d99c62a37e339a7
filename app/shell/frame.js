/** Inside another site's frame, tell that site how tall the lab is. */

/** @param {HTMLElement} element @param {AbortSignal} signal */
export function reportHeight(element, signal) {
  const observer = new ResizeObserver(() => {
    const height = Math.ceil(element.getBoundingClientRect().height);
    if (document.fullscreenElement || !height) return;
    parent.postMessage({ type: "tree-lab:height", height }, "*");
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
