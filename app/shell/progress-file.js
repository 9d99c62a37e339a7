/** The student's progress and their answers to the claims, as one file. No DOM. */

import { answers, commit, VERDICTS } from "../labs/claims/answers.js";
import { isProgress, merged, progress, record } from "./progress.js";
import { readSaved, recordOf } from "./saved.js";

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
  const areVerdicts = recordOf((verdict) => Object.keys(VERDICTS).includes(verdict));
  const saved = await readSaved(file, {
    version: VERSION,
    maxBytes: MAX_FILE_BYTES,
    marker: FORMAT,
    isOurs: (value) => value?.format === FORMAT,
    isSound: (value) => isProgress(value.progress) && areVerdicts(value.claims),
    messages: {
      foreign: "This is not a progress file of Tree Lab.",
      damaged: "This progress file is damaged. Download it again, if you can.",
      newer: "This file is from a newer version of Tree Lab. Restore it there.",
    },
  });
  for (const [id, verdict] of Object.entries(saved.claims)) commit(id, verdict);
  return record(merged(progress(), saved.progress));
}
