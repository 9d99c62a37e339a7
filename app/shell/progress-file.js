/** The student's progress and their answers to the claims, as one file. No DOM. */

import { answers, commit, VERDICTS } from "../labs/claims/answers.js";
import { isProgress, merged, progress, record, recordOf } from "./progress.js";

const FORMAT = "tree-lab-progress";
const VERSION = 1;
/** Far more than the whole course comes to. */
const MAX_FILE_BYTES = 1e6;

export const progressText = () =>
  JSON.stringify(
    { format: FORMAT, version: VERSION, progress: progress(), claims: answers() },
    null,
    1,
  );

/**
 * Add a file's progress to this browser's, and return whether that will outlast the visit. A file
 * that is not sound throughout changes nothing, and the error says why.
 * @param {Blob} file
 */
export async function restoreProgress(file) {
  const saved = parsed(await file.slice(0, MAX_FILE_BYTES).text());
  for (const [id, verdict] of Object.entries(saved.claims)) commit(id, verdict);
  return record(merged(progress(), saved.progress));
}

/**
 * @param {string} text
 * @returns {{ progress: import("./progress.js").Progress, claims: import("../labs/claims/answers.js").Answers }}
 */
function parsed(text) {
  const foreign = new Error("This is not a progress file of Tree Lab.");
  const damaged = new Error("This progress file is damaged. Download it again, if you can.");
  let saved;
  try {
    saved = JSON.parse(text);
  } catch {
    throw text.includes(FORMAT) ? damaged : foreign;
  }
  if (saved?.format !== FORMAT) throw foreign;
  if (saved.version > VERSION)
    throw new Error("This file is from a newer version of Tree Lab. Restore it there.");
  const areVerdicts = recordOf((verdict) => Object.keys(VERDICTS).includes(verdict));
  if (saved.version !== VERSION || !isProgress(saved.progress) || !areVerdicts(saved.claims))
    throw damaged;
  return saved;
}
