/** The student's answers, kept in this browser. */

import { stored, whyNotKept } from "../kit/stored.js";

/**
 * @import { Claim } from "#generated/labs/claims.js"
 * @typedef {Claim["usual"]} Verdict
 * @typedef {Record<string, Verdict>} Answers by the id of the claim
 */

export const VERDICTS = { true: "True", false: "False", depends: "It depends" };

const NAME = "answers.v1";
const item = stored(NAME);

/**
 * Stands in for storage that holds something unreadable, which is left as it is.
 * @type {Answers}
 */
let setAside = {};
let isBlocked = false;

/**
 * @param {any} value
 * @returns {value is { version: 1, answers: Answers }}
 */
const isReadable = (value) =>
  value?.version === 1 &&
  value.answers?.constructor === Object &&
  Object.values(value.answers).every((answer) => Object.keys(VERDICTS).includes(answer));

function isOccupied() {
  try {
    return localStorage.getItem(`tree-lab:${NAME}`) !== null;
  } catch {
    return false;
  }
}

const holdsUnreadable = () => !isReadable(item.read()) && isOccupied();

/** Return why the answers will not outlast the visit, if they will not. */
export function trouble() {
  if (!holdsUnreadable()) return isBlocked ? whyNotKept("answers") : null;
  return "This browser holds earlier answers that cannot be read. They are left untouched";
}

/** Read afresh each time, since another tab may have answered. @returns {Answers} */
export function answers() {
  const value = item.read();
  return isReadable(value) ? value.answers : setAside;
}

/** @param {Answers | null} all */
function keep(all) {
  if (holdsUnreadable()) setAside = all ?? {};
  else [isBlocked, setAside] = [!item.write(all && { version: 1, answers: all }), {}];
}

/**
 * Record an answer, unless the claim already has one.
 * @param {string} id
 * @param {Verdict} answer
 */
export const commit = (id, answer) => keep({ [id]: answer, ...answers() });

export const clear = () => keep(null);

/**
 * @param {Claim} claim
 * @param {Verdict | undefined} answer
 */
export const isRight = ({ usual, alsoRight }, answer) => answer === usual || answer === alsoRight;

/** Return every claim with its answer and mark, and the score. @param {Claim[]} all */
export function marked(all) {
  const given = answers();
  const claims = all.map((claim) => {
    const answer = /** @type {Verdict | undefined} */ (given[claim.id]);
    return { ...claim, answer, isRight: isRight(claim, answer) };
  });
  const answered = claims.filter(({ answer }) => answer).length;
  return { claims, answered, right: claims.filter(({ isRight }) => isRight).length };
}

/**
 * Return the answers as CSV. It gives away no verdict of a claim that is still open.
 * @param {Claim[]} all
 */
export function answerSheet(all) {
  const { claims, answered, right } = marked(all);
  const rows = [
    ["Number", "Claim", "Answer", "Verdict", "Mark"],
    ...claims.map(({ number, statement, answer, usual, isRight }) => [
      number,
      statement,
      ...(answer ? [VERDICTS[answer], VERDICTS[usual], Number(isRight)] : ["", "", ""]),
    ]),
    ["", `Score, with ${answered} of ${claims.length} answered`, "", "", right],
  ];
  const quoted = (/** @type {unknown} */ cell) => `"${`${cell}`.replaceAll('"', '""')}"`;
  // The byte order mark tells spreadsheets that the text is UTF-8.
  return `\ufeff${rows.map((row) => `${row.map(quoted).join(",")}\r\n`).join("")}`;
}
