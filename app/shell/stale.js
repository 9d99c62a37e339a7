/** When to tell the student that the picture answers other settings than the controls show. */

/** Quicker answers are not worth a mark, which would only flicker. */
const PATIENCE_MS = 150;

export class StaleMark {
  isOn = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** The key of the stale picture that is being timed. @type {string | undefined} */
  #timed;

  /** @param {() => void} onMark */
  constructor(onMark) {
    this.onMark = onMark;
  }

  /**
   * Keep up with a session. Each picture is timed afresh, because under a dragged slider all are a
   * moment behind; but once on, the mark stays until the picture has caught up.
   * @param {import("./session.js").Session} session
   */
  follow({ isStale, shown }) {
    const stale = isStale ? shown?.key : undefined;
    if (stale === this.#timed) return;
    this.#timed = stale;
    clearTimeout(this.#timer);
    if (!stale) this.isOn = false;
    else this.#timer = setTimeout(() => this.#mark(), PATIENCE_MS);
  }

  #mark() {
    this.isOn = true;
    this.onMark();
  }
}
