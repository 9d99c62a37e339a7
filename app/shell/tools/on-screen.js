/** Asking Python about the result on screen. */

import { Channel } from "../../runtime/channel.js";
import { sharedPython } from "../../runtime/shared-python.js";
import { viewText } from "../results.js";
import { place } from "../tables/files.js";
import { supply, tableOf } from "../tables/tables.js";

/** @import { TreeLab } from "../element.js" */

/**
 * Return what is on screen, as Python is asked about it.
 * @param {TreeLab} element
 */
export function onScreen({ session: { shown, channel } }) {
  const { id = "", values = {} } = shown ?? {};
  const view = shown ? viewText(shown) : "";
  return { id, values, table: tableOf(values), channel: channel.number, view };
}

/** Return what a traceback comes to. @param {Error} error */
export const lastLine = (error) => error.message.trim().split("\n").at(-1);

/** A dialog's slow work with the models on screen. Each job takes the place of the last. */
export class ScreenJobs {
  #channel = new Channel(sharedPython);
  #element;

  /** @param {TreeLab} element */
  constructor(element) {
    this.#element = element;
  }

  /**
   * @param {string} name of the function of bridge.py that starts the job
   * @param {unknown} argument that it takes after the screen
   * @param {(result: any, problem?: string) => void} onAnswer told before the page is drawn again
   * @param {import("../tables/files.js").TableFile | null} [file] that it reads
   */
  start(name, argument, onAnswer, file) {
    const { channel, table, view } = onScreen(this.#element);
    /** @type {typeof onAnswer} */
    const answer = (result, problem) => {
      onAnswer(result, problem);
      this.#element.requestUpdate();
    };
    this.#channel.ask({
      start: name,
      args: [channel, view, argument],
      view: () => "",
      prepare: (python) =>
        Promise.all([table && supply(python, table), file && place(python, file)]),
      onFailure: (error) => answer(null, lastLine(error)),
      onAnswer: ({ result = null, problem }) => (result || problem) && answer(result, problem),
    });
  }

  stop() {
    this.#channel.ask(null);
  }
}
