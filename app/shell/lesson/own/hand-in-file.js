/** A student's answers as the one file that they hand in, and can load again. No DOM. */

import { codeAsText, loadCode } from "../../../labs/code/as-text.js";
import { brief } from "../../link.js";
import { isText, readSaved } from "../../saved.js";
import { areAnswers } from "./sheet.js";

/**
 * @import { OwnLesson } from "./lesson.js"
 *
 * @typedef {object} HandIn `commands/hand_ins.py` reads it.
 * @property {1} version
 * @property {string} lesson
 * @property {string} student
 * @property {Record<string, string>} answers
 * @property {Record<string, string>} [checksums]
 * @property {string} [title]
 * @property {string} [saved] when, for the student's own use
 * @property {string} [code] what they wrote in the lab `code`, if a step is there
 */

const VERSION = 1;
const MAX_BYTES = 5e6;

/**
 * @param {OwnLesson} lesson
 * @returns {HandIn}
 */
export const handInOf = (lesson) => ({
  version: VERSION,
  lesson: lesson.name,
  student: lesson.student?.typed ?? "",
  answers: lesson.sheet.work.answers,
  checksums: lesson.sheet.work.checksums,
  title: lesson.contents.title,
  saved: new Date().toISOString(),
  ...(lesson.hasCode && { code: codeAsText() }),
});

/** @param {HandIn} handIn */
export const nameOf = ({ lesson, student }) =>
  `${[lesson, student]
    .filter(Boolean)
    .join("-")
    .replace(/[^\p{L}\p{N}_-]+/gu, "_")}.json`;

/**
 * Return the hand-in in a file, or throw an error that says why it is none for this lesson.
 * @param {Blob} file
 * @param {OwnLesson} lesson
 * @returns {Promise<HandIn>}
 */
export async function readHandIn(file, lesson) {
  const saved = await readSaved(file, {
    version: VERSION,
    maxBytes: MAX_BYTES,
    marker: '"lesson"',
    isOurs: (value) => isText(value?.lesson),
    isSound: (value) =>
      isText(value.student) && areAnswers(value.answers) && areAnswers(value.checksums ?? {}),
    messages: {
      foreign: "This is not a file of answers from Tree Lab.",
      damaged: "This file of answers is damaged.",
      newer: "This file is from a newer version of Tree Lab.",
    },
  });
  if (saved.lesson.toLowerCase() !== lesson.name.toLowerCase())
    throw new Error(`These answers are for “${brief(saved.lesson)}”, not for “${lesson.name}”.`);
  if (lesson.needsId && !saved.student.trim()) throw new Error("These answers have no student ID.");
  return saved;
}

/**
 * Take up the work in a hand-in. Return how many answers it replaced, and how to put them back.
 * @param {HandIn} handIn
 * @param {OwnLesson} lesson
 */
export async function loadHandIn({ student, answers, checksums, code }, lesson) {
  if (student.trim() && !lesson.platform?.student) await lesson.identify(student);
  if (lesson.hasCode && typeof code === "string") loadCode(code);
  const { sheet } = lesson;
  const differing = Object.entries(answers).filter(([id, given]) => given !== sheet.answerTo(id));
  const replaced = differing.map(([id]) => [id, sheet.answerTo(id)]).filter(([, given]) => given);
  const earlier = sheet.work.checksums;
  sheet.record(Object.fromEntries(differing), checksums);
  const isWhole = Object.keys(sheet.work.answers).every((id) => Object.hasOwn(answers, id));
  sheet.change({ copy: isWhole ? "current" : "outdated" });
  const putBack = () => sheet.record(Object.fromEntries(replaced), earlier);
  return { nReplaced: replaced.length, putBack };
}
