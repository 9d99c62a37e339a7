/** The student's code, kept in this browser. It never enters a link. */

import { spec } from "#generated/labs/code.js";
import { stored } from "../kit/stored.js";

/**
 * @typedef {Record<string, string>} Sources by the name of the function
 *
 * @typedef {object} Work
 * @property {1} version
 * @property {Sources} drafts what is in the editor
 * @property {Sources} passed the latest version that passed, which later steps run on
 * @property {Sources} setAside what was last taken out of the editor, by Reset or by loading a hand-in
 */

export const NAMES = Object.keys(
  /** @type {{ options: object }} */ (spec.declarations.write).options,
);

const item = stored("code-lab.v1");

/** The Python panel once held three exercises, under these names in its own storage. */
const EXERCISES = {
  best_cut: "best-split",
  weakest_link: "weakest-link",
  boosting_update: "boosting-update",
};

let isKept = true;

/** Return whether what was last written will outlast the visit. */
export const isWorkKept = () => isKept;

/**
 * Read afresh each time, since another tab may have gone on.
 * @returns {Work}
 */
export function work() {
  const { drafts, passed, setAside } = item.read() ?? {};
  return {
    version: 1,
    drafts: { ...exercisesIn("code.v1"), ...textsOf(drafts) },
    passed: textsOf(passed),
    setAside: { ...exercisesIn("code-before-reset.v1"), ...textsOf(setAside) },
  };
}

/**
 * @param {"drafts" | "passed" | "setAside"} part
 * @param {string} name
 * @param {string} code
 */
export function keep(part, name, code) {
  const before = work();
  isKept = item.write({ ...before, [part]: { ...before[part], [name]: code } });
}

/**
 * @param {unknown} record
 * @returns {Sources}
 */
const textsOf = (record) =>
  Object.fromEntries(Object.entries(record ?? {}).filter(([, code]) => typeof code === "string"));

/**
 * Return the panel's exercises, without the lines that called its marking.
 * @param {string} storage
 * @returns {Sources}
 */
function exercisesIn(storage) {
  const edits = textsOf(stored(storage).read());
  const upgraded = (/** @type {string} */ code) =>
    code
      .replace(/^from treelab\.(exercises import .*|reference\.tree import leaves)\n/gm, "")
      .replace(/\n*^check_\w+\(\w+\)$/gm, "")
      .replace(/\bbest_split\b/g, "best_cut")
      .replace(/^\n+/, "");
  return Object.fromEntries(
    Object.entries(EXERCISES).flatMap(([name, id]) =>
      id in edits ? [[name, upgraded(edits[id])]] : [],
    ),
  );
}
