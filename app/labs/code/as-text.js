/** All of a student's code as one text, for a hand-in; and taking it up again from there. */

import { keep, NAMES, work } from "./work.js";

const HEADING = /^# --- (\w+): (passed|not passed|an earlier version, which passed) ---\n/m;

/** Return each function as it stands, after any other version of it that passed. */
export function codeAsText() {
  const { drafts, passed } = work();
  const sections = NAMES.flatMap((name) => {
    const [draft, isCurrent] = [drafts[name], drafts[name] === passed[name]];
    const versions = {
      "an earlier version, which passed": isCurrent ? "" : passed[name],
      [isCurrent ? "passed" : "not passed"]: draft,
    };
    return Object.entries(versions)
      .filter(([, code]) => code)
      .map(([state, code]) => `# --- ${name}: ${state} ---\n${code}\n`);
  });
  return sections.join("");
}

/**
 * Put such a text's functions in the editor, setting aside any others that were there. None
 * counts as passed, and so none runs, until the student runs it.
 * @param {string} text
 */
export function loadCode(text) {
  const [, ...parts] = text.replaceAll("\r\n", "\n").split(HEADING);
  const latest = new Map();
  for (let i = 0; i < parts.length; i += 3) latest.set(parts[i], parts[i + 2].replace(/\n$/, ""));
  for (const name of NAMES.filter((each) => latest.has(each))) {
    const draft = work().drafts[name];
    if (draft && draft !== latest.get(name)) keep("setAside", name, draft);
    keep("drafts", name, latest.get(name));
  }
}

/** Return how many functions the student has written in, and how many of them have passed. */
export function codeTally() {
  const { drafts, passed } = work();
  const count = (/** @type {object} */ sources) => NAMES.filter((name) => name in sources).length;
  return { written: count(drafts), passed: count(passed) };
}
