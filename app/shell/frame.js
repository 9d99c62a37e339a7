/** On another site's page or in its frame: how tall the lab is, and which part of it is in sight. */

/**
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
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

/** A dialog gets at least this much height, even if less of the frame is in sight. */
const MIN_DIALOG_ROOM_PX = 320;

/**
 * Open a dialog in the part of the window that can be seen. A frame may be far taller than the
 * screen, and only an IntersectionObserver can tell it how its host is scrolled.
 * @param {HTMLDialogElement} dialog
 */
export function showInSight(dialog) {
  if (window === top) return dialog.showModal();
  const observer = new IntersectionObserver(([{ intersectionRect: seen }]) => {
    observer.disconnect();
    if (dialog.open || !dialog.isConnected) return;
    const height = Math.min(Math.max(seen.height, MIN_DIALOG_ROOM_PX), innerHeight);
    const above = Math.min(seen.top, innerHeight - height);
    dialog.style.insetBlock = `${above}px ${innerHeight - above - height}px`;
    dialog.style.maxHeight = `calc(${height}px - 1.5em)`;
    dialog.showModal();
  });
  observer.observe(document.documentElement);
}

/**
 * Call back once, when an element is about to be scrolled into sight.
 * @param {Element} element
 * @param {() => void} onNear
 * @param {AbortSignal} signal
 */
export function whenNearSight(element, onNear, signal) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      onNear();
    },
    { rootMargin: "400px" },
  );
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
