/** What the lab on screen may see and do. */

import { datasetOf } from "../labs/kit/data.js";
import { callWithCode, stopCode } from "../runtime/console.js";
import { control } from "./controls.js";
import { lessonText } from "./lesson/text.js";
import { labLink } from "./navigation.js";
import { dialogButton } from "./tools/dialog-button.js";

/** @typedef {import("../labs/kit/lab.js").View<any, any, any>} View */

/**
 * Return the view, or null until there is a result.
 * @param {import("./element.js").TreeLab} element
 * @returns {View | null}
 */
export function viewOf(element) {
  const { session } = element;
  const { shown } = session;
  if (!shown || shown.id !== session.state?.id) return null;
  if (shown.isPreview && !session.isShowingRun) return null;
  return {
    result: shown.result,
    facts: shown.facts,
    settings: shown.values,
    asked: session.state.values,
    dataset: datasetOf(shown.values),
    isComplete: shown.isComplete,
    size: element.size,
    hidesPanel: (id) => element.hides(id, "panel"),
    // An instructor's step may name no panels, and then needs the layout that holds them all.
    showsEverything: element.showsEverything || (!!session.lesson && !session.steps.panels.length),
    isPreview: !!shown.isPreview,
    set: (changes, isFinal) => session.set(changes, isFinal),
    ui: session.ui,
    setUi: (changes) => session.setUi(changes),
    control: (key) => control(element, key),
    openDialog: (title, body) => element.openDialog(title, body),
    refuse: (problem) => session.refuse(problem),
    newRowsButton: () =>
      dialogButton(element, ["predict", "Predict new rows", () => import("./tools/new-rows.js")]),
    link: (text, keys) => labLink(element, text, new URLSearchParams(keys)),
    host: {
      root: /** @type {ShadowRoot} */ (element.renderRoot),
      redraw: () => element.requestUpdate(),
      report: (values) => session.state?.id === shown.id && session.report(values),
      students: { call: callWithCode, stop: stopCode },
    },
    markdown: (text) => lessonText(element, text),
  };
}
