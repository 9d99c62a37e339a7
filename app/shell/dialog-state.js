/** What a dialog is waiting for, and what went wrong. */

import { html, nothing } from "lit";

export class DialogState {
  /** How many attempts are under way. */
  pending = 0;
  problem = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** Do some work, showing that it is going on, and any problem. @param {() => unknown} work */
  async attempt(work) {
    this.pending += 1;
    this.problem = "";
    this.onChange();
    try {
      await work();
    } catch (error) {
      this.problem = /** @type {Error} */ (error).message;
    }
    this.pending -= 1;
    this.onChange();
  }
}

/** @param {string} problem */
export const problemNotice = (problem) =>
  problem ? html`<p class="notice bad" role="alert">${problem}</p>` : nothing;

export const READING = html`<p>Reading…</p><progress aria-label="Reading"></progress>`;
