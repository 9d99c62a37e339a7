/** A timer that lives in a template, and so ends when that part of the page goes. */

import { nothing } from "lit";
import { AsyncDirective, directive } from "lit/async-directive.js";

class After extends AsyncDirective {
  /** @type {unknown} */
  #cause;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * Act once, some time after each new cause.
   * @param {number} ms
   * @param {unknown} cause
   * @param {() => void} act
   */
  render(ms, cause, act) {
    if (cause !== this.#cause && this.isConnected) {
      this.#cause = cause;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(act, ms);
    }
    return nothing;
  }

  disconnected() {
    clearTimeout(this.#timer);
    this.#cause = undefined;
  }
}

export const after = directive(After);
