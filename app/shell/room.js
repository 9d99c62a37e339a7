/** How much room a lab has, and so how it is laid out. */

/** @import { TreeLab } from "./element.js" */

/** About how much more room everything takes when presenting. */
const PRESENTING_SCALE = 1.6;

const WIDE_PX = 940;
const COLUMN_PX = 620;

/** The share of the width that a dock takes beside the lab, as in layout.css. */
const DOCK_SHARE = 0.4;

export class Room {
  #width = 0;
  #element;

  /** @param {TreeLab} element */
  constructor(element) {
    this.#element = element;
  }

  /** Whether there is room for every panel, for two side by side, or for one above another. */
  get size() {
    const width = this.#usable * (this.dockPlace === "beside" ? 1 - DOCK_SHARE : 1);
    return width >= WIDE_PX ? "wide" : width >= COLUMN_PX ? "column" : "phone";
  }

  get dockPlace() {
    return this.#element.dock && (this.#usable >= WIDE_PX ? "beside" : "beneath");
  }

  get #usable() {
    return this.#width / (this.#element.isPresenting ? PRESENTING_SCALE : 1);
  }

  /**
   * Draw the element again whenever its width calls for another layout.
   * @param {AbortSignal} signal
   */
  watch(signal) {
    const element = this.#element;
    this.#width = element.offsetWidth;
    const observer = new ResizeObserver(() => {
      const layout = () => `${this.size} ${this.dockPlace}`;
      const before = layout();
      this.#width = element.offsetWidth || this.#width;
      // On the next frame, since a new layout changes the height that is being observed.
      if (layout() !== before) requestAnimationFrame(() => element.requestUpdate());
    });
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
  }
}
